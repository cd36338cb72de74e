// The code editor. Only the workshop loads this, and with it CodeMirror.

/** @import { Fault } from "./engine.d.ts" */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** An editor for one Python file. */
export class Editor {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {string} labelId The element that names it, and says how to leave it by keyboard.
   * @param {(text: string) => void} onEdit
   */
  constructor(parent, labelId, onEdit) {
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      python(),
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-labelledby": labelId, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(this.text)),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** @param {string} text Another file, with an undo history of its own. */
  open(text) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** @param {string} text The text that replaces the whole file, as one edit that can be undone. */
  replace(text) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** @param {string} text A newer version of this file. Undo cannot bring the older one back. */
  update(text) {
    const anchor = Math.min(this.#view.state.selection.main.head, text.length);
    this.open(text);
    this.#view.dispatch({ selection: { anchor } });
  }

  /**
   * Mark the line of a fault, and scroll to it.
   * @param {Fault | null} fault Null takes the mark away.
   */
  mark(fault) {
    const { state } = this.#view;
    if (!fault?.line) {
      this.#view.dispatch(setDiagnostics(state, []));
      return;
    }
    const { from, to, text } = state.doc.line(Math.min(fault.line, state.doc.lines));
    const start = from + Math.max(0, text.search(/\S/));
    this.#view.dispatch(
      setDiagnostics(state, [{ from: start, to, severity: "error", message: fault.message }]),
      { selection: { anchor: start }, effects: EditorView.scrollIntoView(start, { y: "center" }) },
    );
  }
}
