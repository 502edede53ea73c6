import { goLive } from "./live.js";
import "./clocks.js";
import "./forms.js";
import "./keyboard.js";
import "./editor.js";
import "./replay.js";
import "./review.js";
import "./team.js";
import "./lemonade.js";

for (const link of document.querySelectorAll(".side nav a")) {
  if (link.pathname === `/${location.pathname.split("/")[1]}`) link.setAttribute("aria-current", "page");
}
goLive();
