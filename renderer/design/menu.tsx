import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import "./menu.css";

/** `trigger` is the button that opens it. */
export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactNode {
  // A modal menu would add a <style>, which the content security policy refuses.
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content className="menu card" align="end" sideOffset={4} collisionPadding={8} loop>
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon: LucideIcon;
  hint?: string;
  children: string;
  onSelect: () => void;
}

export function MenuItem({ icon: Icon, hint, children, onSelect }: MenuItemProps): ReactNode {
  // Once the menu has closed and its button has the focus again, so that a dialog returns the focus there.
  return (
    <DropdownMenu.Item className="menu-item" onSelect={() => setTimeout(() => setTimeout(onSelect))}>
      <Icon />
      <span>
        {children} {hint && <span className="muted small">{hint}</span>}
      </span>
    </DropdownMenu.Item>
  );
}
