// Requests to the server. An answer is JSON, and arrays that it refers to.

/** The offset and the length, in bytes. */
export type Span = [number, number];

export class Packet<Answer> {
  readonly answer: Answer;
  private readonly start: number;

  constructor(private readonly buffer: ArrayBuffer) {
    const length = new DataView(buffer).getUint32(0, true);
    this.answer = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length))) as Answer;
    this.start = 4 + length;
  }

  // Each is a copy, so that keeping one does not keep the whole packet.

  bytes([offset, length]: Span): ArrayBuffer {
    return this.buffer.slice(this.start + offset, this.start + offset + length);
  }

  floats(span: Span): Float32Array {
    return new Float32Array(this.bytes(span));
  }

  integers(span: Span): Uint32Array {
    return new Uint32Array(this.bytes(span));
  }

  png(span: Span): Promise<ImageBitmap> {
    return createImageBitmap(new Blob([this.bytes(span)], { type: "image/png" }));
  }
}

export async function ask<Answer>(
  name: string,
  request: object,
  signal?: AbortSignal,
): Promise<Packet<Answer>> {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { "X-Holm-Token": location.hash.slice(1), "Content-Type": "application/json" },
    body: JSON.stringify({ ...request, sent: performance.timeOrigin + performance.now() }),
    signal,
  }).catch((error: unknown) => {
    throw signal?.aborted
      ? error
      : new Error("Holm does not answer. Is holm workbench still running?");
  });
  if (response.status === 403) {
    throw new Error("Open the whole address that holm workbench printed.");
  }
  if (response.status > 400) {
    throw new Error(`The request was refused (${response.status}).`);
  }
  const packet = new Packet<Answer & { error?: string }>(await response.arrayBuffer());
  signal?.throwIfAborted();
  if (packet.answer.error !== undefined) {
    throw new Error(packet.answer.error);
  }
  return packet;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
