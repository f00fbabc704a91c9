/** Writes each `<time data-style>` in the reader's time zone, also those that come later. */

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  date: { dateStyle: "medium" },
  "long-date": { dateStyle: "long" },
  datetime: { dateStyle: "medium", timeStyle: "short" },
  time: { timeStyle: "short" },
};

// The page's language, with the reader's region if they have one for it: en-GB puts the day first.
const language = document.documentElement.lang || "en";
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const formats = new Map(
  Object.entries(STYLES).map(([style, options]) => [
    style,
    new Intl.DateTimeFormat(locale.split("@")[0], options),
  ]),
);

/** @type {[Intl.RelativeTimeFormatUnit, number][]} Each with its length in minutes. */
const UNITS = [
  ["day", 1440],
  ["hour", 60],
  ["minute", 1],
];

/** @param {Date} moment */
function ago(moment) {
  const minutes = (Date.now() - moment.getTime()) / 60_000;
  const [unit, length] = UNITS.find(([, length]) => minutes >= length) ?? ["second", 0];
  const numeric = length ? "always" : "auto"; // "now", but never "yesterday" for 47 hours
  const words = new Intl.RelativeTimeFormat(locale.split("@")[0], { numeric });
  return words.format(length && -Math.floor(minutes / length), unit);
}

function writeTimes() {
  for (const time of document.querySelectorAll("time")) {
    const [style, moment] = [time.dataset.style ?? "", new Date(time.dateTime)];
    const text = style === "ago" ? ago(moment) : formats.get(style)?.format(moment);
    if (text && time.textContent !== text) time.textContent = text;
  }
}

writeTimes();
setInterval(writeTimes, 30_000);
new MutationObserver(writeTimes).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["datetime"],
});
