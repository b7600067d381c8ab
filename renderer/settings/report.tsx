import { Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../design/button";
import { CodeBlock } from "../design/code";
import { Dialog } from "../design/dialog";
import { showFailure } from "../design/toast";
import { useTask } from "../design/use-task";
import { host } from "../host/connection";

/** Copies the report, and shows it, so that the person knows what they pass on. */
export function CopyReport(): ReactNode {
  const [report, setReport] = useState<{ text: string; isCopied: boolean }>();
  const copy = useTask(async () => {
    const text = await host.invoke("doctor.report", {});
    // A browser may refuse once the press is a moment old.
    const isCopied = await navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
    setReport({ text, isCopied });
  }, showFailure);
  const close = (): void => setReport(undefined);
  return (
    <>
      <Button icon={Copy} busy={copy.busy} onClick={() => copy.run()}>
        Copy a report
      </Button>
      {report && (
        <Dialog
          title={report.isCopied ? "The report is copied" : "Copy the report"}
          onClose={close}
          footer={
            <Button variant="primary" data-autofocus onClick={close}>
              Done
            </Button>
          }
        >
          <p className="muted">
            Paste it where you ask for help. It holds no secrets, names, paths or anything of a page, and Pilothouse
            sends it nowhere.
          </p>
          <CodeBlock label="report">{report.text}</CodeBlock>
        </Dialog>
      )}
    </>
  );
}
