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

function writeTimes() {
  for (const time of document.querySelectorAll("time")) {
    const text = formats.get(time.dataset.style ?? "")?.format(new Date(time.dateTime));
    if (text && time.textContent !== text) time.textContent = text;
  }
}

writeTimes();
new MutationObserver(writeTimes).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["datetime"],
});
