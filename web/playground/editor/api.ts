// The names that a script is given, from the stubs and Lua's library. Types are as the stubs spell them.
import { STUBS } from "playground:api";
import { LUA_LIBRARY } from "./lua_library";

export interface Parameter {
  /** With `?` at its end if it may be left out. */
  name: string;
  type: string;
}

export interface Entry {
  name: string;
  /** What it is reached through, such as "ui." or "Node:". */
  prefix?: string;
  text: string;
  /** For a function, that of its first result. */
  type: string;
  parameters?: Parameter[];
  /** The keys of the table that the script made it from. */
  keys?: Entry[];
}

export const GLOBALS = new Map<string, Entry>();
const classes = new Map<string, { parents: string[]; members: Entry[] }>();
const aliases = new Map<string, { type: string; text: string }>();

/** Splits at each `separator` that is outside brackets. */
function splitOutside(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("({<".includes(character)) - Number(")}>".includes(character));
    if (character === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function parameterOf(declaration: string): Parameter {
  const [, name = "", type = ""] = /^([^:]*):? ?(.*)$/.exec(declaration) ?? [];
  return { name, type };
}

function classCalled(name: string) {
  const found = classes.get(name) ?? { parents: [], members: [] };
  classes.set(name, found);
  return found;
}

function define(path: string, rest: Omit<Entry, "name">): void {
  const [, owner, mark, name = ""] = /^(?:(\w+)([.:]))?(\w+)$/.exec(path) ?? [];
  if (!owner) return void GLOBALS.set(name, { name, ...rest });
  const type = GLOBALS.get(owner)?.type ?? owner;
  classCalled(type).members.push({ name, prefix: `${owner}${mark}`, ...rest });
}

for (const stub of STUBS) {
  const { name, text } = stub;
  if (stub.kind === "Class") classes.set(name, { parents: stub.parents, members: stub.fields });
  if (stub.kind === "Alias") aliases.set(name, stub);
  if (stub.kind === "Variable") define(name, { text, type: stub.type ?? name });
  if (stub.kind === "Function") {
    const type = stub.results[0]?.replace(/^\w+: /, "") ?? "";
    define(name, { text, type, parameters: stub.parameters.map(parameterOf) });
  }
}

for (const [declaration, text] of LUA_LIBRARY) {
  const [, path = "", list, type = ""] =
    /^([\w.]+)(?:\((.*)\))?(?:(?::| ->) (.*))?$/.exec(declaration) ?? [];
  const parameters = list === undefined ? undefined : splitOutside(list, ",").map(parameterOf);
  define(path, { text, type, parameters });
}

/** The parts of a union, with each alias followed by its own parts. */
export function alternativesOf(type: string): string[] {
  return splitOutside(type, "|").flatMap((part) => {
    const name = part.replace(/\?$/, "");
    const alias = aliases.get(name);
    return alias ? [name, ...alternativesOf(alias.type)] : [name];
  });
}

/** Its own members come before those of its parents. */
export function membersOf(type: string): Entry[] {
  const all = alternativesOf(type).flatMap((name) => {
    const { members = [], parents = [] } = classes.get(name) ?? {};
    return [...members, ...parents.flatMap(membersOf)];
  });
  return all.filter(({ name }, i) => all.findIndex((other) => other.name === name) === i);
}

export const isSettable = ({ parameters, text }: Entry): boolean =>
  !parameters && !text.startsWith("Read only.");

/** The type of the items of a list. */
export const itemOf = (type: string): string =>
  alternativesOf(type)
    .flatMap((part) => /^(.*)\[\]$/.exec(part)?.[1] ?? [])
    .join("|");

/** The parameters of a function of this type. */
export function parametersOf(type: string): Parameter[] {
  return splitOutside(/fun\((.*?)\)/.exec(type)?.[1] ?? "", ",").map(parameterOf);
}

/** How a vector or a colour is written, if the type has one. */
export function spellingOf(type: string): string | undefined {
  const name = splitOutside(type, "|").find((part) => part === "Vector" || part === "Paint");
  return aliases.get(name ?? "")?.text.replace(/ A property always reads as .*/, "");
}
