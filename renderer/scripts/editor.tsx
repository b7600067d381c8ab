import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { css } from "@codemirror/lang-css";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { SiteFileInfo } from "../../main/contract/dashboard/scripts";

const LANGUAGES = { script: javascript, style: css, plan: () => [] };
const FROM_OUTSIDE = Annotation.define<boolean>();

interface EditorProps {
  label: string;
  kind: SiteFileInfo["kind"];
  text: string;
  onChange: (text: string) => void;
  onSave: () => void;
}

/** Tab is left alone, so that the keyboard can leave the editor. */
export function Editor({ label, kind, text, onChange, onSave }: EditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const change = useEffectEvent(onChange);
  const save = useEffectEvent(() => {
    onSave();
    return true;
  });
  useEffect(() => {
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        LANGUAGES[kind](),
        keymap.of([{ key: "Mod-s", run: () => save() }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(FROM_OUTSIDE))) change(state.doc.toString());
        }),
      ],
    });
    return () => view.current?.destroy();
  }, [kind, label]);
  useEffect(() => {
    const current = view.current?.state.doc;
    if (!current || current.toString() === text) return;
    const annotations = [FROM_OUTSIDE.of(true), Transaction.addToHistory.of(false)];
    view.current?.dispatch({ changes: { from: 0, to: current.length, insert: text }, annotations });
  }, [text]);
  return <div ref={parent} className="script-editor" />;
}
