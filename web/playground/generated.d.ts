// What build.js makes.

declare module "playground:examples" {
  export interface Example {
    name: string;
    section: string;
    summary: string;
    /** A `data:` address. */
    picture: string;
    /** One of them is main.lua. */
    files: [name: string, base64: string][];
  }
  export const EXAMPLES: Example[];
}

declare module "playground:help" {
  export const HELP_PAGES: { name: string; title: string; hasTab: boolean; html: string }[];
}

declare module "playground:api" {
  /** As docs/tools/stubs.py reads them. */
  export type Stub = { name: string; text: string } & (
    | { kind: "Class"; parents: string[]; fields: { name: string; type: string; text: string }[] }
    | { kind: "Function"; parameters: string[]; results: string[] }
    | { kind: "Alias"; type: string }
    | { kind: "Variable"; type: string | null }
  );
  export const STUBS: Stub[];
  export const COLORS: string[];
  export const KEYS: string[];
  /** The names that follow `builtin:`. */
  export const PICTURES: string[];
}
