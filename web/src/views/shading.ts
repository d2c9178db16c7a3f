// How a picture of a whole array is shaded, and the words that say how to read it.

import { clamp, range } from "../lists";
import { figure } from "../profile/figures";
import { blockShader, coverageOf, heatShader, imageShader, rangeOf, type Shader, threadShader } from "../survey/paint";
import { count, number } from "../words";
import { channelsOf, type Exhibit, touchesFor } from "./exhibit";
import { choiceOf, hasValues, isByBlock, isOfReads } from "./looks";

/** With no shader, the gist says why there is nothing to draw. */
interface Shading {
  shader?: Shader;
  gist: string;
}

export const shadingOf = (exhibit: Exhibit): Shading => (hasValues(exhibit.look) ? shadeValues : shadeTouches)(exhibit);

function shadeValues(exhibit: Exhibit): Shading {
  const { cells, look, array } = exhibit;
  const chosen = choiceOf(array).field ?? -1;
  const field = clamp(chosen, 0, cells.fields.length - 1);
  const coloured = look === "image" && chosen < 0 && cells.fields.length >= 3;
  const found = rangeOf(cells, coloured ? [0, 1, 2] : [field]);
  if (!found)
    return { gist: cells.fields.length > 0 ? "No cell holds a number yet." : "Its cells hold no numbers to draw." };
  const unwritten = " Hatched cells were never written.";
  const hasHoles = range(cells.count).some((cell) => cells.number(cell, field) === undefined);
  const [low, high] = look === "image" && cells.areBytes ? [0, 255] : found;
  const ends =
    look === "image"
      ? `Black is ${figure(low)} and white is ${figure(high)}.`
      : `The faintest is ${figure(low)} and the strongest ${figure(high)}.`;
  const gist = (low === high ? `Every value is ${figure(low)}.` : ends) + (hasHoles ? unwritten : "");
  if (look === "heat") return { shader: heatShader(cells, field, found), gist };
  const channels = channelsOf(exhibit);
  const source = (pixel: number, channel: number): [number, number] =>
    channels > 1 ? [pixel * channels + channel, 0] : [pixel, coloured ? channel : field];
  return { shader: imageShader(cells, source, [low, high]), gist };
}

function shadeTouches(exhibit: Exhibit): Shading {
  const { look, launch, cells } = exhibit;
  const [touches, done] = [touchesFor(exhibit), isOfReads(look) ? "read" : "written"];
  if (!touches || !launch)
    return { gist: launch ? `No thread of ${launch.kernel} has ${done} it.` : "No kernel has run yet." };
  const { touched, several, tail } = coverageOf(touches);
  const byBlock = isByBlock(look);
  // Where nearly every cell is shared, marking those would hide the blocks.
  const halos = several < 0.8 * touched;
  const all = count(cells.count, "cell");
  const share = touched < cells.count ? `${number(touched)} of ${all}` : touched > 1 ? `All ${all}` : "Its one cell";
  const gist = [
    `${share} ${touched === 1 ? "is" : "are"} ${done} by ${launch.kernel}${touched < cells.count ? "; the rest are hatched" : ""}.`,
    tail > 0 && `No thread reaches the last ${tail === 1 ? "cell" : number(tail)}.`,
    byBlock ? "Each patch of one shade is a block’s." : "The shade deepens from a block’s first thread to its last.",
    byBlock &&
      several > 0 &&
      (halos
        ? `The ${number(several)} strongest are ${done} by more than one block.`
        : `${number(several)} are ${done} by several blocks, and have the shade of the ${done === "read" ? "first" : "last"}.`),
  ];
  return {
    shader: byBlock ? blockShader(touches, launch.grid, halos) : threadShader(touches, launch.block),
    gist: gist.filter(Boolean).join(" "),
  };
}
