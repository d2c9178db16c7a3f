// Says which memory holds a variable of the learner's, and which a pointer leads to.

import type { Space } from "../trace/types";
import { code, memory, type Phrase, say } from "../words";
import type { Known, Names } from "./names";
import { tokenize } from "./tokens";

/** Patterns for a call that is given the address of the pointer NAME itself, and for an assignment to it. */
const filledBy = (callee: string) => String.raw`\b(${callee})\s*\([^,;]*&[\s(]*NAME[\s)]*,`;
const assigned = (value: string) => String.raw`(?<!\.|->)\bNAME\s*=[^;,]*\b(${value})\b`;

/** The ways in which a pointer gets its memory. `heap` is that of the side that the code runs on. */
const allocators = (heap: Space): [pattern: string, says: Phrase][] => [
  [filledBy("cudaMallocManaged"), say`managed ${memory("global")}, which the CPU can use too`],
  [filledBy("cudaMallocHost|cudaHostAlloc"), say`pinned ${memory("host")}`],
  [filledBy(String.raw`cudaMalloc(?!Managed|Host)\w*`), say`${memory("global")} on the GPU`],
  [assigned("raw_pointer_cast"), say`a Thrust vector’s elements`],
  [assigned("new|[mc]alloc"), say`${memory(heap)}`],
];

const runsOnGpu = ({ specifiers }: Pick<Known, "specifiers">) =>
  specifiers.includes("__global__") || specifiers.includes("__device__");

/** `seen` is the memory that a run reached through the name, if one has. */
export function residenceOf(known: Known, names: Names, seen?: Space): Phrase {
  const { kind, specifiers, owner } = known;
  const has = (word: string) => specifiers.includes(word);
  if (kind === "kernel") return say`A kernel. Each thread of a launch runs it, on the GPU.`;
  if (kind === "function")
    return say`A function that runs on the ${has("__device__") ? (has("__host__") ? "CPU or the GPU" : "GPU") : "CPU"}.`;
  if (kind === "member") return owner ? say`A member of ${code(owner.name)}.` : [];
  if (kind !== "variable" && kind !== "parameter") return [];
  if (has("__shared__")) return say`In ${memory("shared")}: each block has one copy, which all its threads use.`;
  if (has("__constant__")) return say`In ${memory("constant")}: every thread can read it, and only the CPU can set it.`;
  if (has("__managed__")) return say`In managed ${memory("global")}: the CPU and every thread use one copy.`;
  if (has("__device__")) return say`In ${memory("global")}: every thread uses one copy.`;
  if (has("device_vector")) return say`Its elements are in ${memory("global")}.`;
  if (has("universal_vector")) return say`Its elements are in managed ${memory("global")}, which the CPU can use too.`;

  const onGpu = owner !== undefined && runsOnGpu(owner);
  if (known.stars > 0 || (kind === "parameter" && known.ranks > 0)) {
    const target = targetOf(known, names) ?? (seen && say`${memory(seen)} in the last run`);
    if (target && known.ranks + known.stars === 1) return say`Points to ${target}.`;
    if (owner?.kind === "kernel" && kind === "parameter")
      return say`Points to what the launch passes, usually ${memory("global")}.`;
  }
  if (known.text.includes("&")) return say`Another name for something else.`;
  if (!owner && (has("const") || has("constexpr")) && known.stars + known.ranks === 0) return say`A constant.`;
  if (onGpu && has("static")) return say`In ${memory("global")}: every thread uses one copy.`;
  if (onGpu && owner.specifiers.includes("__host__")) return say`Each call has its own, on the side that runs it.`;
  if (onGpu) return say`Each thread has its own, in ${known.ranks > 0 ? "" : "a register or "}${memory("local")}.`;
  return say`In ${memory("host")}.`;
}

/** Where the code gives a pointer its memory, if it does so in one way. */
function targetOf(known: Known, names: Names, hops = 0): Phrase | undefined {
  const { name, owner, file } = known;
  if (known.kind === "parameter" && owner?.kind === "kernel") return hops === 0 ? passedTo(known, names) : undefined;
  const scope = file.text.slice(known.from, known.to).replace(/\/\/.*/g, "");
  const [only, another] = allocators(owner && runsOnGpu(owner) ? "global" : "host").filter(([pattern]) =>
    new RegExp(pattern.replace("NAME", name)).test(scope),
  );
  return another ? undefined : only?.[1];
}

/** What the kernel's launches in the open file pass for a parameter, if they agree. */
function passedTo(parameter: Known, names: Names): Phrase | undefined {
  const position = names.all
    .filter(({ kind, owner }) => kind === "parameter" && owner === parameter.owner)
    .indexOf(parameter);
  const launches = names.file.text.matchAll(
    new RegExp(String.raw`\b${parameter.owner?.name}\s*<<<[^;]*?>>>\s*\(([^;()]*)\)`, "g"),
  );
  const targets = Array.from(launches, (launch) => {
    const [first] = tokenize(launch[1]?.split(",")[position] ?? "");
    const argument = first && names.visibleAt(launch.index).find(({ name }) => name === first.text);
    return argument && targetOf(argument, names, 1);
  });
  return new Set(targets.map((target) => JSON.stringify(target))).size === 1 ? targets[0] : undefined;
}
