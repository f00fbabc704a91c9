/** Closes the header's menu as menus close: on Escape, or on a press elsewhere. */

const menu = document.querySelector(".account-menu");

if (menu instanceof HTMLDetailsElement) {
  document.addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(menu)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
