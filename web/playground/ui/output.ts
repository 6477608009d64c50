// The pane with the scene's error, its notices and what it prints.
import type { Problem } from "../../player/api";
import type { Editor } from "../editor/editor";
import { button, element, MODIFIER, withCode } from "./dom";

const MOST_LINES = 200;
const MOST_NOTICES = 20;
const LONGEST_LINE = 1000;
const REDRAW_MS = 100;
/** A mistake is not pointed out to someone who is still typing, or choosing from a list. */
const PATIENCE_MS = { typing: 700, completing: 2500 };

const TIPS = [
  "Change a number or a colour, and the scene follows.",
  `\`Ctrl+Space\` lists what fits. \`${MODIFIER}+Enter\` goes to the scene and back.`,
  "Errors, and what the script prints, show here.",
];

interface Line {
  text: string;
  repeats: number;
}

/** What one run of the script has said. */
class Log {
  lines: Line[] = [];
  dropped = 0;
  notices: Problem[] = [];

  add(line: string): void {
    const text = line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line;
    const last = this.lines.at(-1);
    if (last?.text === text) last.repeats++;
    else if (this.lines.push({ text, repeats: 1 }) > MOST_LINES) {
      this.dropped += this.lines.shift()?.repeats ?? 0;
    }
  }
}

const count = (number: number) => number.toLocaleString("en");

export class Output {
  private readonly problems = element("div", { className: "problems", role: "status" });
  private readonly printed = element("div", { className: "printed", tabIndex: 0, role: "log" });
  private readonly prints = element(
    "div",
    { className: "prints", hidden: true },
    this.printed,
    button("Clear what was printed", () => this.clearLines(), { icon: "close", className: "bare" }),
  );
  readonly dom = element(
    "section",
    { className: "output", ariaLabel: "Output" },
    this.problems,
    this.prints,
    element("div", "tips", ...TIPS.map((tip) => element("p", {}, ...withCode(tip)))),
  );

  /** Of the scene on show, and of the run that is loading or has failed to. */
  private shownLog = new Log();
  private newLog: Log | undefined;
  private loading = false;
  private fault: Problem | null = null;
  private drawn: Problem[] = [];
  private timer: number | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly goTo: (file: string, line: number) => void,
  ) {
    this.printed.ariaLabel = "Printed by the scene";
    this.printed.ariaLive = "off";
  }

  private get log(): Log {
    return (this.loading && this.newLog) || this.shownLog;
  }

  readonly listener = {
    loading: () => {
      this.newLog = new Log();
      this.loading = true;
    },
    shown: () => {
      this.shownLog = this.newLog ?? this.shownLog;
      this.newLog = undefined;
      this.loading = false;
      this.redrawSoon();
    },
    fault: (fault: Problem | null) => {
      this.fault = fault;
      if (fault) this.loading = false;
      this.redrawSoon();
    },
    notice: (notice: Problem) => {
      if (this.log.notices.length < MOST_NOTICES) this.log.notices.push(notice);
      this.redrawSoon();
    },
    print: (line: string) => {
      this.log.add(line);
      this.redrawSoon();
    },
  };

  reset(): void {
    [this.shownLog, this.newLog, this.fault] = [new Log(), undefined, null];
    this.redraw();
  }

  private clearLines(): void {
    for (const log of [this.shownLog, this.newLog])
      Object.assign(log ?? {}, { lines: [], dropped: 0 });
    this.redraw();
    this.editor.focus();
  }

  private redrawSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.redraw();
    }, REDRAW_MS);
  }

  private redraw(): void {
    // What a failed run printed leads up to its error.
    const { lines, dropped } = this.newLog?.lines.length ? this.newLog : this.shownLog;
    const { printed } = this;
    const atEnd = printed.scrollTop + printed.clientHeight >= printed.scrollHeight - 8;
    const rows = lines.map(({ text, repeats }) =>
      element(
        "div",
        {},
        text || " ",
        repeats > 1 && element("span", "repeats", `×${count(repeats)}`),
      ),
    );
    if (dropped) rows.unshift(element("div", "dropped", `${count(dropped)} earlier lines`));
    printed.replaceChildren(...rows);
    this.prints.hidden = rows.length === 0;
    if (atEnd) printed.scrollTop = printed.scrollHeight;

    const problems = this.fault ? [this.fault] : this.shownLog.notices;
    const patience = PATIENCE_MS[this.editor.completing ? "completing" : "typing"];
    if (problems.length === 0 || performance.now() - this.editor.typedAt > patience) {
      this.drawProblems(problems);
    } else {
      this.redrawSoon();
    }
  }

  private drawProblems(problems: Problem[]): void {
    if (problems.length === this.drawn.length && problems.every((p, i) => p === this.drawn[i]))
      return;
    this.drawn = [...problems];
    const severity = this.fault ? "error" : "warning";
    this.problems.replaceChildren(...problems.map((problem) => this.row(problem, severity)));
    this.editor.mark(problems.map((problem) => [problem, severity]));
  }

  private place(text: string, file: string, line: number): HTMLElement {
    return file
      ? button(text, () => this.goTo(file, line), { className: "place" })
      : element("div", "place", text);
  }

  private row({ file, line, message, trace }: Problem, severity: string): HTMLElement {
    const where = file && `${file}${line > 0 ? `:${line}` : ""}: `;
    const calls = trace.split("\n").filter((call) => call.trim());
    const callers = calls.map((call) => {
      const [, callFile = "", callLine] = /^\s*from (.+?):(\d+)/.exec(call) ?? [];
      return this.place(call.trim(), callFile, Number(callLine));
    });
    return element(
      "div",
      `problem ${severity}`,
      this.place(where + message.slice(0, LONGEST_LINE), file, line),
      callers.length > 0 && element("div", "trace", ...callers),
    );
  }
}
