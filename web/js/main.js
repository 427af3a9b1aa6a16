// Keeps the address, the tabs and the answers in step with the state.

import { h, redraw } from "./dom.js";
import { fromFragment, toFragment } from "./link.js";
import { Panel } from "./panel.js";
import { refreshSituation, situationElement } from "./situation/paste.js";
import { onUpdate, state } from "./state.js";
import { startTheme } from "./theme.js";
import { forms } from "./views/forms.js";
import { pet } from "./views/pet.js";
import { polypile } from "./views/polypile.js";
import { practise } from "./views/practise.js";
import { risk } from "./views/risk.js";

// Each has a `title`, a `question()` with its controls, and an `answer(reading, signal)`.
const VIEWS = { polypile, forms, risk, pet, practise };
const NOTICE_MS = 6000;

const byId = (id) => document.getElementById(id);
const question = h("div", { id: "question" });
const answer = new Panel("answer");
// Undefined while the paste is being read, and null if it can't be.
let reading;

function notify(...content) {
  const notice = h("p", {}, content);
  redraw(byId("notice"), notice);
  setTimeout(() => notice.contains(document.activeElement) || notice.remove(), NOTICE_MS);
}

async function showAnswer() {
  const view = VIEWS[state.tab];
  if (reading === undefined && !view.standsAlone) return answer.stop();
  const unread = h("p.hint", {}, "There is no answer until the paste can be read.");
  await answer.show((signal) =>
    reading || view.standsAlone ? view.answer(reading, signal) : unread,
  );
  view.onShown?.();
}

function readAgain() {
  reading = undefined;
  refreshSituation((read) => {
    reading = read;
    if (!VIEWS[state.tab].standsAlone) showAnswer();
  });
}

function showView() {
  const view = VIEWS[state.tab];
  const tab = ([key, { title }]) =>
    h(
      "a",
      { id: `tab-${key}`, href: `#${key}`, "aria-current": key === state.tab && "page" },
      title,
    );
  redraw(byId("tabs"), Object.entries(VIEWS).map(tab));
  document.title = `${view.title} · polyrules`;
  byId("situation").hidden = Boolean(view.standsAlone);
  redraw(question, view.question());
  showAnswer();
}

let addresses = 0;

async function showAddress() {
  const mine = ++addresses;
  const before = location.hash;
  const fragment = await toFragment(state, true);
  if (mine === addresses && location.hash === before) history.replaceState(null, "", fragment);
}

async function followLink(isFirst) {
  let parts = {};
  try {
    parts = await fromFragment(location.hash);
  } catch {
    notify("That link is damaged. It may have been cut short.");
  }
  Object.assign(state, parts, { tab: Object.hasOwn(VIEWS, parts.tab) ? parts.tab : "polypile" });
  if (isFirst || parts.situation) readAgain();
  redraw(answer.element);
  showView();
  showAddress();
}

async function copyLink() {
  const link = new URL(await toFragment(state, false), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    notify(
      state.tab === "practise"
        ? "Copied a link to this deal."
        : "Copied a link to this question, with your paste.",
    );
  } catch {
    // A browser has no clipboard for a page that came without TLS from another machine.
    const box = h("input", { readonly: true, value: link, "aria-label": "The link" });
    box.addEventListener("blur", () => box.parentElement.remove());
    notify("Copy this: ", box);
    box.focus();
    box.select();
  }
}

startTheme(byId("theme"));
byId("situation").append(situationElement);
byId("view").append(question, answer.element);
byId("copy-link").addEventListener("click", copyLink);
addEventListener("hashchange", () => followLink(false));
onUpdate((part) => {
  if (part === "situation") readAgain();
  showView();
  showAddress();
});
followLink(true);
