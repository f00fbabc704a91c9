// Cards outside the table follow its four-colour setting.

import { onSettingsChange, setting } from "../settings.js";

function colourDeck() {
  document.body.classList.toggle("four-colour", setting("fourColour"));
}

colourDeck();
onSettingsChange(colourDeck);
