// The game in sentences: what was done, what to do now, and how it ended.

import { cardAsObject } from "../cards/names.js";
import { gettext, interpolate, ngettext, pgettext } from "../i18n.js";
import {
  currentGame,
  gamesOf,
  isComputer,
  isDraw,
  isMyTurn,
  isOnLastWarning,
  nameOf,
  other,
  timeoutsOf,
} from "./state.js";

/** @import { Action, Hand, Outcome, Pair, Result, Seat, State } from "./state.js" */

/** @type {Record<Action["kind"], [mine: string, theirs: string]>} */
const ACTIONS = {
  pass: [gettext("You passed."), gettext("%(name)s passed.")],
  stock: [gettext("You drew from the stock."), gettext("%(name)s drew from the stock.")],
  upcard: [gettext("You took the %(card)s."), gettext("%(name)s took the %(card)s.")],
  discard: [gettext("You discarded the %(card)s."), gettext("%(name)s discarded the %(card)s.")],
  knock: [
    gettext("You knocked, discarding the %(card)s."),
    gettext("%(name)s knocked, discarding the %(card)s."),
  ],
  biggin: [gettext("You melded all eleven cards."), gettext("%(name)s melded all eleven cards.")],
};

const GOING_GIN = [
  gettext("You went gin, discarding the %(card)s."),
  gettext("%(name)s went gin, discarding the %(card)s."),
];

/** @type {Partial<Record<Outcome, [mine: string, theirs: string]>>} */
const FEATS = {
  gin: [gettext("You went gin!"), gettext("%(name)s went gin")],
  big_gin: [gettext("You made big gin!"), gettext("%(name)s made big gin")],
  undercut: [gettext("You undercut!"), gettext("Undercut by %(name)s")],
};

/** @type {Record<Hand["phase"], string>} */
const TASKS = {
  offer: gettext("Take the upcard, or pass"),
  stock_only: gettext("Your turn: draw from the stock"),
  draw: gettext("Your turn: draw a card"),
  discard: gettext("Choose a card to discard"),
  last_chance: gettext("Last chance: go out, or pass"),
  go_out: gettext("Now knock to go out"),
  over: "",
};

/** @type {Record<Outcome, string>} */
export const OUTCOMES = {
  knock: pgettext("term", "Knock"),
  gin: gettext("Gin"),
  big_gin: gettext("Big gin"),
  undercut: gettext("Undercut"),
  void: gettext("Void hand"),
};

/** @type {Record<Action["kind"], [mine: string, theirs: string]>} */
const BY_THE_CLOCK = {
  pass: [
    gettext("Your time ran out, so the clock passed."),
    gettext("%(name)s ran out of time, so the clock passed."),
  ],
  stock: [
    gettext("Your time ran out, so the clock drew from the stock."),
    gettext("%(name)s ran out of time, so the clock drew from the stock."),
  ],
  upcard: [
    gettext("Your time ran out, so the clock took the %(card)s."),
    gettext("%(name)s ran out of time, so the clock took the %(card)s."),
  ],
  discard: [
    gettext("Your time ran out, so the clock discarded the %(card)s."),
    gettext("%(name)s ran out of time, so the clock discarded the %(card)s."),
  ],
  knock: [
    gettext("Your time ran out, so the clock knocked, discarding the %(card)s."),
    gettext("%(name)s ran out of time, so the clock knocked, discarding the %(card)s."),
  ],
  biggin: [
    gettext("Your time ran out, so the clock melded all eleven cards."),
    gettext("%(name)s ran out of time, so the clock melded all eleven cards."),
  ],
};

/**
 * @param {State} state
 * @param {Action} action
 */
export function actionInWords(state, { seat, kind, card, by_clock }) {
  const isGin = kind === "knock" && state.hand?.result?.outcome === "gin";
  const sentences = by_clock ? BY_THE_CLOCK[kind] : isGin ? GOING_GIN : ACTIONS[kind];
  const values = { name: nameOf(state, seat), card: cardAsObject(card ?? "") };
  return interpolate(sentences[seat === state.seat ? 0 : 1], values);
}

/**
 * That the clock played the viewer's last turn. It stands until they finish one themselves.
 * @param {State} state
 */
export function missedTurnInWords(state) {
  if (state.seat === null || !state.timeouts[state.seat] || state.timed_out === state.seat)
    return "";
  const last = state.hand?.log.findLast(({ seat, by_clock }) => by_clock && seat === state.seat);
  // The log lacks it in a new hand, and where the pile is closed.
  return last
    ? actionInWords(state, last)
    : gettext("Your time ran out, so the clock played your last turn.");
}

/**
 * That a forfeit is near, for whoever that is. The viewer's own comes first.
 * @param {State} state
 */
export function warningInWords(state) {
  const first = state.seat ?? 0;
  return warningOf(state, first) || warningOf(state, other(first));
}

/**
 * The fourth timeout of a match is news for one turn, and the fifth until the end.
 * @param {State} state
 * @param {Seat} seat
 */
function warningOf(state, seat) {
  const [isMine, count] = [seat === state.seat, timeoutsOf(state, seat)];
  const values = { name: nameOf(state, seat), count };
  const isLast = isOnLastWarning(state, seat);
  const isFourth = count === 4 && state.timeouts[seat] === 1 && state.status === "playing";
  if (isFourth || (isLast && count >= 5)) {
    const sentence = isMine
      ? gettext("You have run out of time %(count)s times. The sixth forfeits the match.")
      : gettext("%(name)s has run out of time %(count)s times. The sixth forfeits the match.");
    return interpolate(sentence, values);
  }
  if (!isLast) return "";
  if (isMine) return gettext("One more timeout forfeits the match.");
  return interpolate(
    gettext("If %(name)s runs out of time again, they forfeit the match."),
    values,
  );
}

/**
 * The latest turn, leaving out one that the viewer is still making.
 * @param {State} state
 * @param {Hand} hand
 */
export function lastTurnInWords(state, hand) {
  const theirs = hand.log.filter((action) => action.seat !== state.seat);
  const [last, draw] = [theirs.at(-1), theirs.at(-2)];
  // Once the viewer's own turn is over, that is the news.
  const latest = hand.log.at(-1);
  if (latest && latest !== last && !isMyTurn(state)) return actionInWords(state, latest);
  if (!last) {
    // In a slow match the clock may have dealt before the viewer saw the showdown.
    const line = state.turn_days && state.sheet.at(-1);
    if (!line || hand.turn === null) return "";
    return interpolate(gettext("Last hand: %(result)s"), { result: pointsInWords(state, line) });
  }
  if (last.kind !== "discard" || !draw || last.by_clock) return actionInWords(state, last);
  const sentence = draw.card
    ? gettext("%(name)s took the %(taken)s and discarded the %(card)s.")
    : gettext("%(name)s drew from the stock and discarded the %(card)s.");
  const cards = { taken: cardAsObject(draw.card ?? ""), card: cardAsObject(last.card ?? "") };
  return interpolate(sentence, { name: nameOf(state, last.seat), ...cards });
}

/**
 * @param {State} state
 * @param {Hand} hand
 */
export function taskInWords(state, hand) {
  if (hand.turn === null) return "";
  if (isComputer(state, hand.turn)) return gettext("The computer is thinking");
  if (!isMyTurn(state))
    return interpolate(gettext("%(name)s’s turn"), { name: nameOf(state, hand.turn) });
  if (canGoGin(hand)) return gettext("You have gin!");
  const canKnock = hand.phase === "discard" && Object.keys(hand.knocks).length > 0;
  return canKnock ? gettext("Discard, or knock") : TASKS[hand.phase];
}

/** @param {Hand} hand */
export const canGoGin = (hand) =>
  hand.legal.includes("biggin") || Object.values(hand.discards).includes(0);

/**
 * @param {State} state
 * @param {Pick<Result, "winner" | "points">} result
 */
export function pointsInWords(state, { winner, points }) {
  if (winner === null) return gettext("Nobody went out, so nobody scores.");
  const sentence =
    winner === state.seat
      ? ngettext("You score %(points)s point.", "You score %(points)s points.", points)
      : ngettext("%(name)s scores %(points)s point.", "%(name)s scores %(points)s points.", points);
  return interpolate(sentence, { name: nameOf(state, winner), points });
}

/**
 * @param {State} state
 * @param {Result} result
 * @returns {string[]} The knock, then the lay-offs if there were any.
 */
export function knockInWords(state, { knocker, hands }) {
  if (knocker === null || !hands[knocker].deadwood) return [];
  const defender = other(knocker);
  const count = hands[defender].layoffs.length;
  const knock =
    knocker === state.seat
      ? gettext("You knocked with %(deadwood)s.")
      : gettext("%(name)s knocked with %(deadwood)s.");
  const layoff =
    defender === state.seat
      ? ngettext("You laid off %(count)s card.", "You laid off %(count)s cards.", count)
      : ngettext("%(name)s laid off %(count)s card.", "%(name)s laid off %(count)s cards.", count);
  const sentences = [
    interpolate(knock, { name: nameOf(state, knocker), deadwood: hands[knocker].deadwood }),
  ];
  if (count) sentences.push(interpolate(layoff, { name: nameOf(state, defender), count }));
  return sentences;
}

/** @param {State} state */
export function winnerInWords(state) {
  const isQuickHand = state.rules.hands === 1 && !state.event && !state.ended;
  if (isDraw(state)) return isQuickHand ? gettext("Nobody wins") : gettext("The match is a draw");
  if (state.winner === null) return gettext("The match ended with no winner");
  if (state.winner === state.seat)
    return isQuickHand ? gettext("You win!") : gettext("You win the match!");
  const wins = isQuickHand ? gettext("%(name)s wins") : gettext("%(name)s wins the match");
  return interpolate(wins, { name: nameOf(state, state.winner) });
}

/** @param {State} state */
export function endingInWords(state) {
  if (!state.ended) return "";
  const { by, winner } = state.ended;
  const inTournament = Boolean(state.event) && !state.isOneHand;
  if (by === "admin" && inTournament) return gettext("The organiser or the staff ended the match.");
  if (by === "admin") return gettext("An administrator ended the match.");
  if (winner === null && inTournament && !state.hand)
    return gettext("The match never began, so neither player scores.");
  if (by === "abandoned" || winner === null) return gettext("The match was abandoned.");
  const loser = other(winner);
  const resigned = [gettext("You resigned."), gettext("%(name)s resigned.")];
  const sentences = by === "resign" ? resigned : forfeitInWords(state, loser);
  return interpolate(sentences[loser === state.seat ? 0 : 1], { name: nameOf(state, loser) });
}

/**
 * The state says only that it was a forfeit. The counts of timeouts tell which kind.
 * @param {State} state
 * @param {Seat} loser
 */
function forfeitInWords(state, loser) {
  const [inARow, inAll] = [state.timeouts[loser], timeoutsOf(state, loser)];
  if (!state.hand && state.event)
    return [gettext("Walkover: you did not play."), gettext("Walkover: %(name)s did not play.")];
  if (inAll >= 6)
    return [
      gettext("You ran out of time six times."),
      gettext("%(name)s ran out of time six times."),
    ];
  if (state.claims && (inARow < 2 || inAll < 3))
    return [
      gettext("You were gone for a minute, and the win was claimed."),
      gettext("%(name)s was gone for a minute, and the win was claimed."),
    ];
  // A replay has no counts, and a claim after two timeouts can look like a third.
  if (inARow < 2 || state.claims)
    return [gettext("You lost on time."), gettext("%(name)s lost on time.")];
  return [
    gettext("You ran out of time three turns in a row."),
    gettext("%(name)s ran out of time three turns in a row."),
  ];
}

/**
 * @param {State} state
 * @param {Result} result
 */
export function outcomeInWords(state, { outcome, winner }) {
  const feat = FEATS[outcome]?.[winner === state.seat ? 0 : 1];
  return feat && winner !== null
    ? interpolate(feat, { name: nameOf(state, winner) })
    : OUTCOMES[outcome];
}

/** @param {number} number */
export const handInWords = (number) => interpolate(gettext("Hand %(number)s"), { number });

/** @param {number} number */
export const gameInWords = (number) => interpolate(gettext("Game %(number)s"), { number });

/**
 * @param {State} state
 * @param {Hand} hand
 */
export function progressInWords(state, { number }) {
  const { hands, target } = state.rules;
  const game = currentGame(state)?.number;
  if (hands) return interpolate(gettext("Hand %(number)s of %(hands)s"), { number, hands });
  if (game) return interpolate(gettext("Game %(game)s · to %(target)s"), { game, target });
  return interpolate(gettext("Hand %(number)s · to %(target)s"), { number, target });
}

/** @param {State} state Under Hollywood, where the finished hand was entered and what it closed. */
export function entriesInWords(state) {
  const line = (state.hand?.number ?? 0) - 1;
  const games = gamesOf(state).filter(({ entries }) => entries.includes(line));
  if (!games.length) return "";
  const closed = games.filter(({ winner }) => winner !== null);
  /** @type {(some: typeof games, one: string, several: string) => string} */
  const naming = (some, one, several) =>
    interpolate(some.length > 1 ? several : one, {
      games: some.map((game) => game.number).join(", "),
    });
  const entered = naming(
    games,
    gettext("Counts in game %(games)s."),
    gettext("Counts in games %(games)s."),
  );
  if (!closed.length) return entered;
  return `${entered} ${naming(closed, gettext("That closes game %(games)s."), gettext("That closes games %(games)s."))}`;
}

/**
 * The bonuses that anyone earned, each with its name and what it is for.
 * @param {{bonuses: State["bonuses"], rules: {box_bonus: number}}} state
 * @returns {{name: string, reason: string, points: Pair}[]}
 */
export function bonusesInWords({ bonuses, rules }) {
  if (!bonuses) return [];
  const perHand = interpolate(gettext("%(points)s a hand won"), { points: rules.box_bonus });
  return [
    { name: gettext("Game bonus"), reason: gettext("for the win"), points: bonuses.game },
    { name: gettext("Box bonus"), reason: perHand, points: bonuses.box },
    { name: gettext("Shutout bonus"), reason: gettext("no hand lost"), points: bonuses.shutout },
  ].filter(({ points }) => points.some(Boolean));
}

/** @param {State} state Empty unless the hard computer has been too slow to make all its moves. */
export function standInWords({ stand_in_moves: count = 0 }) {
  const sentence = ngettext(
    "The server was busy, so the medium computer made %(count)s move for the hard one.",
    "The server was busy, so the medium computer made %(count)s moves for the hard one.",
    count,
  );
  return count ? interpolate(sentence, { count }) : "";
}
