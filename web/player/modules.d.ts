// What web/build.js provides. A "packed:" file is the text that `unpack` reads.

declare module "packed:*" {
  const text: string;
  export default text;
}

declare module "built:player.js" {
  export default function start(settings: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): object;
    print(line: string): void;
    printErr(line: string): void;
  }): Promise<{
    GL: {
      registerContext(context: WebGL2RenderingContext, options: { majorVersion: 2 }): number;
      makeContextCurrent(handle: number): void;
    };
  }>;
}

// JavaScript Promise Integration, which not every browser has.
declare namespace WebAssembly {
  const Suspending: (new (wait: () => Promise<void>) => () => void) | undefined;
  function promising<A extends unknown[], R>(
    call: (...values: A) => R,
  ): (...values: A) => Promise<R>;
}
