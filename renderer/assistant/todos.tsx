import { Circle, CircleCheck, CircleDot, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import type { Todo } from "../../main/contract/dashboard/scripts";
import { Fold } from "./item";

const MARKS = {
  pending: <Circle role="img" aria-label="To do" />,
  in_progress: <CircleDot role="img" aria-label="Under way" />,
  done: <CircleCheck className="good" role="img" aria-label="Done" />,
};

export function Todos({ todos }: { todos: Todo[] }): ReactNode {
  if (todos.length === 0) return null;
  const done = todos.filter(({ status }) => status === "done").length;
  const current =
    todos.find(({ status }) => status === "in_progress") ?? todos.find(({ status }) => status === "pending");
  const summary = (
    <>
      <ListChecks />
      <span className="truncate">
        {done} of {todos.length} done{current && ` · ${current.text}`}
      </span>
    </>
  );
  return (
    <Fold summary={summary}>
      <ul className="chat-todos" aria-label="To-do list">
        {todos.map(({ text, status }, place) => (
          <li key={place} className="row wrap">
            {MARKS[status]} {text}
          </li>
        ))}
      </ul>
    </Fold>
  );
}
