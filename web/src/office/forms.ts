// What a server's form asks for by an attribute: data-confirm on the form, data-copy on a button, data-zones on an input.

import { copyText } from "../dom";

export function setUpForms(): void {
  for (const form of document.querySelectorAll<HTMLFormElement>('form[method="post"]')) sendOnce(form);
  for (const button of document.querySelectorAll<HTMLButtonElement>("button[data-copy]")) setUpCopy(button);
  for (const input of document.querySelectorAll<HTMLInputElement>("input[data-zones]")) offerZones(input);
  for (const input of document.querySelectorAll<HTMLInputElement>(".secret input")) {
    input.addEventListener("focus", () => input.select());
  }
}

/** The second half of a double click would find the link used, or the name taken, and its answer is the one shown. */
function sendOnce(form: HTMLFormElement): void {
  const patience = 4000;
  let sentAt = -patience;
  form.addEventListener("submit", (event) => {
    const question = form.dataset.confirm;
    if (performance.now() - sentAt < patience || (question && !confirm(question))) event.preventDefault();
    else sentAt = performance.now();
  });
}

function setUpCopy(button: HTMLButtonElement): void {
  const { textContent: label, dataset } = button;
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    if (!(await copyText(dataset.copy ?? ""))) return void prompt("Copy this link:", dataset.copy);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(label ?? ""), 2000);
  });
}

function offerZones(input: HTMLInputElement): void {
  const list = Object.assign(document.createElement("datalist"), { id: `${input.name}-choices` });
  list.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));
  input.form?.append(list);
  input.setAttribute("list", list.id);
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
