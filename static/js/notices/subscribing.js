// Turns notices on in this browser, or says what stands in the way: templates/notices/_turn_on.html.

/** @param {HTMLFormElement} form @returns {string} Why push cannot work here, if it cannot. */
export function obstacle(form) {
  if (!form.dataset.key) return "off";
  if (!isSecureContext) return "insecure";
  if ("PushManager" in window && "serviceWorker" in navigator && "Notification" in window)
    return "";
  // An iPad calls itself a Mac.
  const isApplePhone = /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return isApplePhone && !isInstalled ? "home-screen" : "unsupported";
}

/**
 * @param {HTMLFormElement} form
 * @param {string} outcome
 */
export function say(form, outcome) {
  for (const line of form.querySelectorAll("p")) {
    const { says, after } = line.dataset;
    line.hidden = says !== outcome && after !== (outcome === "done" ? "done" : "trouble");
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} address
 * @param {Record<string, string>} fields
 */
export function post(form, address, fields = {}) {
  const headers = { "X-CSRFToken": form.dataset.token ?? "" };
  return fetch(address, { method: "POST", headers, body: new URLSearchParams(fields) });
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} done
 */
export function listenToTurnOn(form, done) {
  const button = /** @type {HTMLButtonElement} */ (form.elements.namedItem("turn-on"));
  button.addEventListener("click", async () => {
    button.disabled = true;
    const outcome = obstacle(form) || (await subscribe(form).catch(() => "failed"));
    button.disabled = false;
    say(form, outcome);
    if (outcome === "done") done();
  });
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  // First of all, as Safari asks only in the very moment of a tap.
  if ((await Notification.requestPermission()) !== "granted") return "denied";
  await navigator.serviceWorker.register(form.dataset.worker ?? "");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch(form.dataset.key ?? "")).json();
  // An older one may be another player's, or made for the key of a site that was here before.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  const { endpoint = "", keys } = subscription.toJSON();
  const answer = await post(form, form.action, { endpoint, ...keys });
  if (answer.ok) return "done";
  const { message } = await answer.json();
  form.querySelector("[data-says=refused]")?.replaceChildren(message);
  return "refused";
}
