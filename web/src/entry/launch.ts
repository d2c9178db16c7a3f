// The pages on the way of an LTI launch.

import { setUpTheme } from "../bar";

function countChoices(picker: HTMLElement): void {
  const first = picker.querySelector<HTMLInputElement>("[name=item]");
  const status = picker.querySelector("#chosen");
  const show = () => {
    const count = picker.querySelectorAll(":checked").length;
    first?.setCustomValidity(count ? "" : "Choose something to link to.");
    if (status) status.textContent = count ? `${count} chosen` : "";
  };
  picker.addEventListener("change", show);
  show();
}

/** The frame that offered this window, if the LMS is waiting for an answer there. */
function waitingFrame(): Document | undefined {
  try {
    const frame: Document | undefined = window.opener?.document;
    return frame?.querySelector('form[rel="opener"]') ? frame : undefined;
  } catch {
    return undefined; // another site opened it
  }
}

function answer(form: HTMLFormElement): void {
  const frame = waitingFrame();
  frame?.body.append(form);
  form.submit();
  if (frame) close();
}

setUpTheme();
document.querySelectorAll<HTMLElement>("#picker").forEach(countChoices);
document.querySelectorAll<HTMLFormElement>("#answer").forEach(answer);
