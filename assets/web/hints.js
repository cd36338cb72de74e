// One tooltip for the page. It shows the `data-hint` of whatever is pointed at, tapped or focused.

import { html } from "./dom.js";

const MARGIN = 8;

/** Add the tooltip to the page. */
export function showHints() {
  const tip = html("div", { class: "hint", hidden: true, "aria-hidden": "true" });
  document.body.append(tip);

  /** @param {Event} event */
  const follow = ({ target }) => {
    const owner = target instanceof Element ? target.closest("[data-hint]") : null;
    tip.hidden = !owner;
    if (!owner) return;
    tip.textContent = owner.getAttribute("data-hint");
    tip.style.left = "0";
    const box = owner.getBoundingClientRect();
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    const centred = box.left + (box.width - tip.offsetWidth) / 2;
    const above = box.top - tip.offsetHeight - MARGIN;
    tip.style.left = `${Math.max(MARGIN, Math.min(centred, rightmost))}px`;
    tip.style.top = `${above > 0 ? above : box.bottom + MARGIN}px`;
  };
  const hide = () => (tip.hidden = true);

  document.addEventListener("pointerover", follow);
  document.addEventListener("focusin", follow);
  document.addEventListener("scroll", hide, true);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) hide();
  });
}
