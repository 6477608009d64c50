// The text editor. Each file has its own text, cursor and undo, and follows the project.
import { completionStatus } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import {
  Annotation,
  Compartment,
  EditorState,
  type StateEffect,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Problem } from "../../player/api";
import { kindOf } from "../project/project";
import { decodeText, encodeText, type TextFile } from "../project/text";
import type { Workspace } from "../project/workspace";
import { element } from "../ui/dom";
import { hintAt } from "./descriptions";
import { extensionsFor } from "./extensions";

interface Document {
  state: EditorState;
  /** The file as `state` has it. */
  bytes: Uint8Array;
  form: Omit<TextFile, "text">;
  scroll?: StateEffect<unknown>;
}

const fromOutside = Annotation.define<boolean>();
const forFile = new Compartment();
const HINT_DELAY_MS = 120;

export class Editor {
  private readonly view = new EditorView();
  private readonly hint = element("div", "hint");
  readonly dom = element("div", "editor", this.view.dom, this.hint);
  /** When the user last changed the text, by `performance.now`. */
  typedAt = -Infinity;
  private readonly documents = new Map<string, Document>();
  private shown: [name: string, document: Document] | undefined;
  private marks: [Problem, Diagnostic["severity"]][] = [];
  private hintTimer = 0;

  constructor(private readonly workspace: Workspace) {
    workspace.on("opened", () => this.documents.clear());
    workspace.on("changed", () => this.followProject());
    // On a phone, an error or the keyboard takes room from the line that is being typed.
    const { view } = this;
    const showCursor = () => view.hasFocus && view.dispatch({ scrollIntoView: true });
    new ResizeObserver(showCursor).observe(view.dom);
  }

  get completing(): boolean {
    return completionStatus(this.view.state) === "active";
  }

  private settings(name: string) {
    const others = () => [...this.workspace.project.files.keys()].filter((other) => other !== name);
    return [
      extensionsFor(name, others),
      EditorState.readOnly.of(this.workspace.folder !== undefined),
    ];
  }

  private documentOf(name: string): Document | undefined {
    const bytes = this.workspace.project.files.get(name);
    if (this.documents.has(name) || !bytes) return this.documents.get(name);
    const file = decodeText(name, bytes);
    if (!file) return undefined;
    const extensions = [
      forFile.of(this.settings(name)),
      EditorView.updateListener.of((update) => this.updated(update)),
    ];
    const document = {
      state: EditorState.create({ doc: file.text, extensions }),
      bytes,
      form: file,
    };
    this.documents.set(name, document);
    return document;
  }

  /** Says whether the file is text, which alone can be shown. */
  show(name: string): boolean {
    const document = this.documentOf(name);
    this.dom.hidden = !document;
    if (this.shown && document === this.shown[1]) return true;
    if (this.shown) this.shown[1].scroll = this.view.scrollSnapshot();
    this.shown = document && [name, document];
    if (!document) return false;
    this.view.setState(document.state);
    this.view.dispatch({
      effects: document.scroll ?? EditorView.scrollIntoView(0, { y: "center" }),
    });
    this.mark(this.marks);
    this.hint.replaceChildren();
    return true;
  }

  shows(name: string): boolean {
    return this.shown !== undefined && this.shown[1] === this.documents.get(name);
  }

  /** Call this before the project changes, so that the file keeps its undo. */
  rename(name: string, newName: string): void {
    const document = this.documents.get(name);
    if (!document) return;
    this.apply(document, { effects: forFile.reconfigure(this.settings(newName)) });
    this.documents.delete(name);
    this.documents.set(newName, document);
    if (this.shown?.[1] === document) this.shown[0] = newName;
  }

  private apply(document: Document, change: TransactionSpec): void {
    if (document === this.shown?.[1]) this.view.dispatch(change);
    else document.state = document.state.update(change).state;
  }

  private updated({ state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    if (!this.shown) return;
    const [name, document] = this.shown;
    document.state = state;
    if (docChanged && !transactions.some((transaction) => transaction.annotation(fromOutside))) {
      this.typedAt = performance.now();
      document.bytes = encodeText({ ...document.form, text: state.doc.toString() });
      this.workspace.changeFiles([[name, document.bytes]]);
    }
    if ((docChanged || selectionSet) && kindOf(name) === "lua") {
      clearTimeout(this.hintTimer);
      const showHint = () =>
        this.view.state === document.state && this.hint.replaceChildren(...hintAt(document.state));
      this.hintTimer = setTimeout(showHint, HINT_DELAY_MS);
    }
  }

  /** Makes a file's next change from outside undoable, even if the file has not been on show. */
  prepare(name: string): void {
    this.documentOf(name);
  }

  /** A change from a drag in the scene, another tab or the disk moves as little as it can. */
  private followProject(): void {
    for (const [name, document] of this.documents) {
      const bytes = this.workspace.project.files.get(name);
      if (!bytes || bytes === document.bytes) continue; // A removed file may be brought back.
      const file = decodeText(name, bytes);
      if (!file) {
        this.documents.delete(name);
        continue;
      }
      const differences = diff(document.state.doc.toString(), file.text, { timeout: 50 });
      const changes = differences.map(({ fromA, toA, fromB, toB }) => ({
        from: fromA,
        to: toA,
        insert: file.text.slice(fromB, toB),
      }));
      Object.assign(document, { bytes, form: file });
      this.apply(document, {
        changes,
        annotations: [fromOutside.of(true), isolateHistory.of("full")],
      });
    }
  }

  mark(marks: typeof this.marks): void {
    this.marks = marks;
    const { state } = this.view;
    const diagnostics = marks
      .filter(([{ file, line }]) => file === this.shown?.[0] && line > 0)
      .map(([{ line, message }, severity]) => {
        const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
        return { from: from + text.length - text.trimStart().length, to, message, severity };
      });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const anchor = from + text.length - text.trimStart().length;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.focus();
  }

  /** Adds a line to the end of the file on show. */
  append(line: string): void {
    const { doc } = this.view.state;
    const insert = `${doc.line(doc.lines).length ? "\n" : ""}${line}\n`;
    const selection = { anchor: doc.length + insert.length };
    this.view.dispatch({ changes: { from: doc.length, insert }, selection, scrollIntoView: true });
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }
}
