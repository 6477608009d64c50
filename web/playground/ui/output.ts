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

/** A load that takes longer is said to be running, in place of what was wrong with the last text. */
const SLOW_LOAD_MS = 500;
/** What the desktop's messages say of the command line, which a playground lacks. */
const OPTION_ADVICE = / \(see --(timeout|memory)\)|; [\w ]+ --(allow|size)\b.*/;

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

const withoutOptions = (problem: Problem): Problem => ({
  ...problem,
  message: problem.message.replace(OPTION_ADVICE, ""),
});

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
  /** When the script began to run, by `performance.now`, until that has an outcome. */
  private loadingSince: number | undefined;
  private fault: Problem | null = null;
  private drawn: Problem[] | "running" = [];
  private timer: number | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly goTo: (file: string, line: number) => void,
  ) {
    this.printed.ariaLabel = "Printed by the scene";
    this.printed.ariaLive = "off";
  }

  private get log(): Log {
    return (this.loadingSince !== undefined && this.newLog) || this.shownLog;
  }

  readonly listener = {
    loadBegan: () => {
      this.newLog = new Log();
      this.loadingSince ??= performance.now();
      this.redrawSoon();
    },
    loadEnded: () => {
      this.loadingSince = undefined;
      this.redrawSoon();
    },
    shown: () => {
      this.shownLog = this.newLog ?? this.shownLog;
      this.newLog = undefined;
      this.listener.loadEnded();
    },
    fault: (fault: Problem | null) => {
      this.fault = fault && withoutOptions(fault);
      if (fault) this.listener.loadEnded();
    },
    notice: (notice: Problem) => {
      if (this.log.notices.length < MOST_NOTICES) this.log.notices.push(withoutOptions(notice));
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
    this.drawLines();
    const problems = this.fault ? [this.fault] : this.shownLog.notices;
    const patience = PATIENCE_MS[this.editor.completing ? "completing" : "typing"];
    const now = performance.now();
    if (this.loadingSince !== undefined) {
      if (now - this.loadingSince > SLOW_LOAD_MS) this.drawRunning();
      else this.redrawSoon();
    } else if (problems.length === 0 || now - this.editor.typedAt > patience) {
      this.drawProblems(problems);
    } else {
      if (this.drawn === "running") this.drawProblems([]);
      this.redrawSoon();
    }
  }

  private drawLines(): void {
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
  }

  private drawRunning(): void {
    if (this.drawn === "running") return;
    this.drawn = "running";
    this.problems.replaceChildren(element("div", "problem running", "The script is running…"));
    this.editor.mark([]);
  }

  private drawProblems(problems: Problem[]): void {
    const { drawn } = this;
    if (problems.length === drawn.length && problems.every((p, i) => p === drawn[i])) return;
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
