import { ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import { useRequest } from "../host/use-request";
import "./screenshots.css";

export function Thumbnail({ id, alt }: { id: number; alt: string }): ReactNode {
  const { data, error } = useRequest("screenshots.image", { id, size: "thumbnail" });
  return (
    <span className="thumbnail">
      {data && <img src={data.dataUrl} alt={alt} />}
      {error && (
        <span className="row muted small">
          <ImageOff /> This picture is gone
        </span>
      )}
    </span>
  );
}
