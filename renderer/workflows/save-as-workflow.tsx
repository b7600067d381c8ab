import { Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../design/button";
import { SaveDialog } from "./save-dialog";

/** `groups` are those to choose from, the likeliest first. */
export function SaveAsWorkflow({ groups }: { groups: string[] }): ReactNode {
  // Kept from the moment of the press, so that the choice does not move while agents go on working.
  const [offered, setOffered] = useState<string[]>();
  return (
    <>
      <Button icon={Workflow} unavailable={groups.length === 0} onClick={() => setOffered(groups)}>
        Save as workflow
      </Button>
      {offered && <SaveDialog groups={offered} onClose={() => setOffered(undefined)} />}
    </>
  );
}
