import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../main/contract/errors";
import { Button } from "../design/button";
import { EmptyState } from "../design/notice";

/** Keeps a fault in one screen from taking the sidebar and the approvals with it. */
export class CrashGuard extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ fault: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This screen ran into a problem" action={retry}>
        Your agents are not affected. {this.state.fault}
      </EmptyState>
    );
  }
}
