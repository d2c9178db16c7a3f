// The pages of accounts and classes.

import { setUpMenu, setUpTheme } from "../bar";
import { setUpFilters } from "../office/filters";
import { setUpForms } from "../office/forms";
import { setUpUpload } from "../office/upload";

setUpTheme();
document.querySelectorAll<HTMLDetailsElement>(".menu").forEach(setUpMenu);
setUpForms();
setUpUpload();
document.querySelectorAll<HTMLElement>("[data-filters]").forEach(setUpFilters);
