// One instance of the C program. Its side of this is src/app/web and src/platform/web.
import start from "built:player.js";
import packedProgram from "packed:player.wasm";
import { unpack } from "./bytes";
import type { Heap, Pointer } from "./heap";

/** The bits of `player_state`. */
export const State = { moving: 1, working: 2, paused: 4, ended: 8, toolOpen: 16 } as const;

type Bool = number | boolean;

/** These may run the script. */
interface LongCalls {
  player_open(
    main: Pointer,
    name: Pointer,
    timeout: number,
    mebibytes: number,
    samples: number,
    showsHud: Bool,
    time: number,
  ): Bool;
  player_frame(displayAsks: Bool): Bool;
  player_restart(): void;
  player_regain_context(): Bool;
}

export interface ShortCalls {
  player_add_argument(argument: Pointer): Bool;
  player_close(): void;
  player_state(): number;
  player_uses_chord(name: Pointer): Bool;
  player_leaves_key(name: Pointer): Bool;
  player_set_paused(paused: Bool): void;
  player_write_values(): void;
  player_lose_context(): void;
  player_draw_bare(): Bool;
  window_add_key(down: Bool, key: Pointer, physical: Pointer, typed: Pointer): void;
  window_add_move(x: number, y: number, enters: Bool): void;
  window_add_button(button: number, down: Bool, cancelled: Bool): void;
  window_add_wheel(steps: number): void;
  window_add_look(dx: number, dy: number): void;
  window_add_unlock(): void;
  window_expose(): void;
}

export interface Program {
  calls: ShortCalls;
  /** Where the browser can, a script that runs long is suspended now and then to let the page run. */
  callLong<N extends keyof LongCalls>(
    name: N,
    ...values: Parameters<LongCalls[N]>
  ): Promise<ReturnType<LongCalls[N]>>;
  /** Lets a suspended call go on before the page's next task, which may never come. */
  resume(): void;
}

export interface Surroundings {
  context: WebGL2RenderingContext;
  heap: Heap;
  /** What src/platform/web/page.h declares, but for the yielding. */
  imports: WebAssembly.ModuleImports;
  print(line: string): void;
}

export const CAN_SUSPEND = WebAssembly.Suspending !== undefined;

const MILLISECONDS_BETWEEN_YIELDS = 30;

let compiled: Promise<WebAssembly.Module> | undefined;

/** A message, since a timer would be held back in a hidden tab. */
function inNextTask(call: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    call();
  };
  port2.postMessage(null);
}

export async function createProgram(around: Surroundings): Promise<Program> {
  const module = await (compiled ??= WebAssembly.compile(unpack(packedProgram)));
  const { Suspending } = WebAssembly;
  let yieldsAt = Infinity;
  const planYield = (): void => {
    if (Suspending) yieldsAt = performance.now() + MILLISECONDS_BETWEEN_YIELDS;
  };
  let resume: (() => void) | undefined;
  const suspend = () => new Promise<void>((end) => inNextTask((resume = end))).then(planYield);
  const page = {
    ...around.imports,
    mustYield: () => performance.now() >= yieldsAt,
    yield: Suspending ? new Suspending(suspend) : planYield,
  };

  const { GL } = await new Promise<Awaited<ReturnType<typeof start>>>((resolve, reject) => {
    start({
      print: around.print,
      printErr: (line) => console.warn(line),
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, { ...imports, page })
          .then((instance) => {
            around.heap.allocator = instance.exports as unknown as Heap["allocator"];
            receive(instance);
          })
          .catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  GL.makeContextCurrent(GL.registerContext(around.context, { majorVersion: 2 }));

  const calls = around.heap.allocator as unknown as ShortCalls & LongCalls;
  return {
    calls,
    resume: () => resume?.(),
    async callLong(name, ...values) {
      const call = calls[name] as (...given: typeof values) => ReturnType<LongCalls[typeof name]>;
      planYield();
      try {
        return await (Suspending ? WebAssembly.promising(call) : call)(...values);
      } finally {
        yieldsAt = Infinity;
      }
    },
  };
}
