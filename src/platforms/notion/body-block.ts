import type { Photo } from "../../domain/photo.js";
import type { Piece } from "./rich-text.js";

/** What Notion keeps under a block's type. */
export type Content = {
  rich_text?: Piece[];
  caption?: Piece[];
  cells?: Piece[][];
  checked?: boolean;
  icon?: { type: "emoji"; emoji: string };
  color?: string;
  language?: string;
  expression?: string;
  external?: { url: string };
  /** A photo goes in as an upload, and comes back as a file. */
  type?: "file_upload" | "file" | "external";
  file_upload?: { id: string };
  file?: { url: string };
  table_width?: number;
  has_column_header?: boolean;
};

/** A block that fits a request. Its children may be too many or too deep for one. */
export type BodyBlock = { type: string; content: Content; children: BodyBlock[]; photo?: Photo };
