// Tells the server the reader's time zone: see games/admin/time_zone.py.

const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
const cookie = `ginrummy_zone=${zone}`;
const isTold = () => document.cookie.split("; ").includes(cookie);

if (!isTold()) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${cookie}; path=/admin/; max-age=31536000; samesite=lax`;
  const page = document.getElementById("time-zone")?.dataset;
  if (page?.method === "GET" && page.zone !== zone && isTold()) location.reload();
}
