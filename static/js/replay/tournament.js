// A player who studies a replay of their tournament is called when their own table is laid.

import { Summons } from "../table/tournament/summons.js";

new Summons();
