// The pages of a course.

import { setUpMenu, setUpTheme, showProgress } from "../bar";
import { followEdition } from "../lesson/reload";
import { setUpText } from "../lesson/text";
import { setUpContents } from "../lookup/progress";
import { setUpSearch } from "../lookup/search";
import { keepOffline } from "../offline";
import { Workbench } from "../workbench/workbench";

setUpTheme();
document.querySelectorAll<HTMLDetailsElement>(".menu").forEach(setUpMenu);
showProgress();
setUpContents();
setUpSearch();
followEdition();
void keepOffline();
customElements.define("wg-workbench", Workbench);
setUpText();
