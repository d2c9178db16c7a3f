// The Why view: who wrote a value, from which others, and who wrote those.

import { aboutName, exampleOf, rowsOf } from "../ask/name";
import type { Origins, Visit } from "../ask/origins";
import { whereIn } from "../ask/slice";
import type { Stepper } from "../ask/stepper";
import { treeOf } from "../ask/tree";
import type { Input, Origin, Question, Value } from "../ask/types";
import { button, type Child, classes, fill, h, icon } from "../dom";
import { itemAt } from "../lists";
import { indexInSentence, volume } from "../trace/threads";
import { count, number, shorten } from "../words";
import { drawSlice } from "./slice";
import { drawTree } from "./tree";
import type { RunContext } from "./view";

const [cardWidth, mostListed, mostRows] = [340, 64, 12];

export function originView(context: RunContext): Child {
  const { stepper, width } = context;
  const { shown, value } = stepper.origins;
  const origin = shown?.job.origin;
  const beside = width >= 860;
  const tree = origin && value && treeOf(origin, shown.index, mostRows);
  const select = (index: number) => stepper.origins.select(index);
  const pictures = tree && [
    drawTree(origin, tree, width - (beside ? cardWidth + 46 : 24), select),
    drawSlice(origin, shown.index, context),
  ];
  // Of a long sum, the cells that it took tell more than its shape does.
  const isFan = tree?.rows.flat().some(({ inputs }) => inputs.length > 8);
  return h(
    "div",
    { class: classes("why", beside && "side-by-side"), style: `--card: ${cardWidth}px` },
    h("div", { class: "asking" }, drawForm(context), drawTrail(stepper)),
    pictures
      ? [drawCard(origin, value, context), isFan ? pictures.toReversed() : pictures]
      : h("p", { class: "empty", role: "status" }, noAnswer(shown)),
  );
}

function noAnswer(shown: Visit | undefined): string {
  if (!shown)
    return "Click any cell or variable in the other tabs, or name one here, to see who wrote it, from which values, and who wrote those.";
  const { job, name } = shown;
  if (job.active) return `Running the program again, to follow ${name} back…`;
  if (!job.origin) return job.failure?.message ?? "The search was stopped.";
  return `Nothing can be told of ${name}: it has no value at that moment, it depends on the clock, or the program is too large to follow.`;
}

/** A name stays as it was typed. One that was clicked in a picture is known only from the answer. */
const nameOf = (visit: Visit | undefined) =>
  visit?.name === "that cell" ? visit.job.origin?.values[0]?.name : visit?.name;

/** What has been typed since the last question, which must outlast a new drawing. */
const drafts = new WeakMap<Origins, { text: string; first: Visit | undefined }>();

function drawForm({ stepper, scene }: RunContext): HTMLElement {
  const { origins } = stepper;
  const example = exampleOf(scene, stepper.run.story);
  const draft = drafts.get(origins);
  const field = h("input", {
    class: "code",
    id: "why-name",
    "data-key": "name",
    value: draft?.first === origins.trail[0] ? draft?.text : nameOf(origins.trail[0]),
    placeholder: example,
    "aria-describedby": "why-problem",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  field.addEventListener("input", () => drafts.set(origins, { text: field.value, first: origins.trail[0] }));
  const problem = h("span", { id: "why-problem", class: "bad", role: "status" });
  const form = h(
    "form",
    {},
    h("label", { for: "why-name" }, "Cell or variable"),
    field,
    h("button", { "data-key": "ask" }, "Who wrote it?"),
    problem,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const asked = aboutName(scene, stepper.run.story, field.value || example);
    if (typeof asked === "string") fill(problem, asked);
    else origins.ask(asked);
  });
  return form;
}

function drawTrail({ origins }: Stepper): Child {
  const { trail } = origins;
  if (trail.length < 2) return undefined;
  const crumb = ({ name: asked, job, index }: Visit, i: number) => {
    const name = job.origin?.values[index]?.name ?? asked;
    return i === trail.length - 1
      ? h("li", { class: "code strong", "aria-current": "step" }, name)
      : h(
          "li",
          {},
          button({ class: "link code", "data-key": `trail ${i}` }, () => origins.backTo(i + 1), name),
        );
  };
  return h("ol", { class: "trail", "aria-label": "Values followed so far" }, trail.map(crumb));
}

const named = ({ name, element }: Value) => h("span", { class: classes("code strong", element?.space) }, name);

function whoOf({ thread: at, maker }: Value, { run }: Stepper): string {
  const launch = at && run.launches[at.launch];
  if (!at || !launch) return "A thread";
  const thread = maker === "block" ? "A thread" : `Thread ${indexInSentence(at.thread, launch.block)}`;
  const block = volume(launch.grid) > 1 ? ` of block ${indexInSentence(at.block, launch.grid)}` : "";
  return thread + block + (run.launches.length > 1 ? `, in launch ${at.launch + 1} (${launch.kernel}),` : "");
}

/** A sentence, of which the place may be left off. */
function deedOf(value: Value, stepper: Stepper): [string, string] {
  const who = whoOf(value, stepper);
  const where = value.element ? `, in ${value.element.space} memory,` : "";
  const deeds: Record<Value["maker"], [string, string]> = {
    thread: [`${who} ${value.element ? "wrote" : "set"} it${where}`, " on "],
    atomic: [`${who} updated it atomically${where}`, " on "],
    block: [`${who} wrote it`, ", after the launch on "],
    host: [`The host ${value.element ? "wrote" : "set"} it`, " on "],
    copy: [`It was copied into ${value.element?.space} memory`, " on "],
    call: ["A call wrote it", " on "],
    launch: ["The launch passed it to the kernel", " on "],
    start: ["It has held that since it was made", " on "],
    nobody: ["Nothing ever wrote it, so on a GPU it may hold anything", ". It was made on "],
    stray: ["That read was illegal, so on a GPU it may give anything", ". The array was made on "],
  };
  return deeds[value.maker];
}

function momentOf({ steps, told, block_end, launch, cell }: Question, { element }: Value, stepper: Stepper): string {
  if (told !== undefined) return `after line ${stepper.run.story?.steps[told]?.line}`;
  if (steps !== undefined) return steps > 0 ? `after step ${number(steps)}` : "as the block starts";
  if (!cell) return "";
  const endsWithBlock = block_end || element?.space === "shared" || element?.space === "local";
  return endsWithBlock ? "when the block ends" : launch < 0 ? "when the run ends" : "when the launch ends";
}

function drawCard(origin: Origin, value: Value, { stepper, scene, showPlace }: RunContext): HTMLElement {
  const { origins } = stepper;
  const { question, name } = itemAt(origins.trail, 0);
  const isAsked = origins.trail.length === 1;
  const site = origin.sites[value.site];
  const [deed, before] = deedOf(value, stepper);
  const { inputs = [], subscripts, target, more, maker } = value;
  const { element } = value;
  const width =
    element && !element.width && rowsOf(scene, element.memory, element.space === "host" ? element.length : -1);
  const madeByStep = value.thread && maker !== "block";
  const showLine = () => (madeByStep ? origins.goToStep() : site && showPlace?.(site));
  return h(
    "section",
    { class: "card maker", "aria-label": "Who wrote it" },
    h(
      "div",
      { role: "status" },
      h(
        "h2",
        {},
        named(value),
        maker === "nobody" ? " holds nothing" : [" is ", h("b", { class: "code" }, shorten(value.text, 60))],
        isAsked && h("span", { class: "muted" }, ` ${momentOf(question, value, stepper)}`),
      ),
      h(
        "p",
        {},
        deed,
        site
          ? [
              before,
              h(
                "span",
                { class: "unbroken" },
                button({ class: "link", "data-key": "line" }, showLine, `line ${site.line}`),
                ".",
              ),
            ]
          : ".",
      ),
    ),
    element && width
      ? h("p", { class: "muted" }, `That is ${whereIn([element.index], width)}, in rows of ${number(width)}.`)
      : undefined,
    isAsked &&
      origin.later !== undefined &&
      button(
        { class: "primary", "data-key": "later" },
        () => origins.ask({ name, question: { ...question, steps: undefined } }),
        `It ends up as ${shorten(origin.later, 16)}. Why?`,
      ),
    site && h("pre", { class: "statement" }, shorten(site.text, 240)),
    subscripts &&
      h(
        "p",
        { class: "muted" },
        h("span", { class: "code" }, target),
        " was this cell, as ",
        drawValues(origin, subscripts, "target", stepper),
      ),
    inputs.length > 0 && [
      h("h3", { class: "from" }, maker === "copy" ? "From" : `From ${count(inputs.length, "value")}`),
      h(
        "ul",
        {},
        inputs.slice(0, mostListed).map((input, i) => drawInput(origin, input, i, stepper)),
      ),
      inputs.length > mostListed && h("p", { class: "muted" }, `The first ${mostListed} are listed.`),
    ],
    madeByStep &&
      inputs.length === 0 &&
      !more &&
      h("p", { class: "muted" }, "It is made only of constants and the thread’s own indices."),
    maker === "host" &&
      inputs.length === 0 &&
      !more &&
      h("p", { class: "muted" }, "It is made only of constants and what libraries gave."),
    more && button({ "data-key": "more" }, () => origins.goOn(), "Follow it further"),
    maker === "block" && !more && h("p", { class: "muted" }, "That block does too much for its values to be followed."),
  );
}

function drawInput(
  origin: Origin,
  { value: index, read, subscripts }: Input,
  i: number,
  stepper: Stepper,
): HTMLElement {
  const value = itemAt(origin.values, index);
  const user = stepper.origins.value?.thread;
  const isLent = !value.element && value.thread && value.thread.thread !== user?.thread;
  const isOdd = value.maker === "nobody" || value.maker === "stray";
  return h(
    "li",
    {},
    button(
      { "data-key": `input ${i}` },
      () => stepper.origins.select(index),
      named(value),
      isOdd
        ? h("span", { class: "bad" }, icon("warning"), value.maker === "stray" ? " illegal" : " never written")
        : h("b", { class: "code" }, shorten(value.text, 24)),
    ),
    h(
      "span",
      { class: "muted" },
      isLent && `of thread ${value.thread?.thread}`,
      read && read !== value.name && h("span", { class: "code" }, shorten(read, 48)),
      subscripts && [", as ", drawValues(origin, subscripts, `input ${i}`, stepper)],
    ),
  );
}

/** The values that chose a cell, each a way on. */
function drawValues(origin: Origin, indexes: number[], key: string, { origins }: Stepper): Child {
  return indexes.slice(0, 8).map((index, i) => {
    const { name, text } = itemAt(origin.values, index);
    const link = button({ class: "link code", "data-key": `${key} ${i}` }, () => origins.select(index), name);
    return [i > 0 && ", ", h("span", { class: "given" }, link, ` is ${shorten(text, 20)}`)];
  });
}
