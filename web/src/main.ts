import { setUpMenu, setUpTheme, showProgress } from "./site";
import { Workbench } from "./workbench";

setUpTheme();
setUpMenu();
showProgress();
customElements.define("wg-workbench", Workbench);
