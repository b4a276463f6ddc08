// The meshes that the server has sent, and their instances.

import * as three from "three";
import type { Packet } from "./api";
import type { Assets } from "./types";

/** The height of the sea, at which every surface ripples. Far below all where there is none. */
export const seaLevel = { value: -1e9 };
/** The length of a ripple. */
export const rippleLength = { value: 1 };

export function litMaterial(
  parameters: three.MeshLambertMaterialParameters,
): three.MeshLambertMaterial {
  const material = new three.MeshLambertMaterial({ side: three.DoubleSide, ...parameters });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { seaLevel, rippleLength });
    shader.vertexShader =
      "varying vec3 place;\n" +
      shader.vertexShader.replace(
        "#include <project_vertex>",
        `#include <project_vertex>
      vec4 own = vec4(transformed, 1.0);
      #ifdef USE_INSTANCING
        own = instanceMatrix * own;
      #endif
      place = (modelMatrix * own).xyz;`,
      );
    shader.fragmentShader =
      "varying vec3 place; uniform float seaLevel, rippleLength;\n" +
      shader.fragmentShader.replace(
        "#include <color_fragment>",
        `#include <color_fragment>
      vec2 at = place.xz / rippleLength;
      float near = 1.0 - smoothstep(0.15, 0.6, length(fwidth(at)));
      if (abs(place.y - seaLevel) < 0.012 * rippleLength) {
        float wave = sin(at.x * 2.1 + at.y * 4.3 + 2.0 * sin(at.x * 0.9 - at.y * 0.7)) * sin(at.x * 1.3 - at.y * 0.6 + 1.7 * sin(at.y * 0.37));
        diffuseColor.rgb += near * (0.007 * wave + 0.035 * smoothstep(0.82, 1.0, wave));
      }`,
      );
  };
  return material;
}

export class Meshes {
  private readonly parts = new Map<string, { geometry: three.BufferGeometry; texture: string }[]>();
  /** By texture, or by the empty name for none. */
  private readonly materials = new Map([["", litMaterial({ vertexColors: true })]]);

  /** For a request's `have`. */
  ids(): string[] {
    return [...this.parts.keys(), ...this.materials.keys()];
  }

  take(packet: Packet<unknown>, assets: Assets): void {
    for (const [id, { width, height, pixels }] of Object.entries(assets.textures)) {
      const map = new three.DataTexture(new Uint8Array(packet.bytes(pixels)), width, height);
      Object.assign(map, {
        colorSpace: three.SRGBColorSpace,
        wrapS: three.RepeatWrapping,
        wrapT: three.RepeatWrapping,
        generateMipmaps: true,
        magFilter: three.LinearFilter,
        minFilter: three.LinearMipmapLinearFilter,
        needsUpdate: true,
      });
      this.materials.set(id, litMaterial({ vertexColors: true, map, alphaTest: 0.5 }));
    }
    for (const [id, parts] of Object.entries(assets.meshes)) {
      this.parts.set(
        id,
        parts.map(({ vertices, indices, texture }) => {
          const data = new three.InterleavedBuffer(packet.floats(vertices), 12);
          const geometry = new three.BufferGeometry();
          for (const [name, size, offset] of [
            ["position", 3, 0],
            ["normal", 3, 3],
            ["uv", 2, 6],
            ["color", 3, 8],
          ] as const) {
            geometry.setAttribute(name, new three.InterleavedBufferAttribute(data, size, offset));
          }
          geometry.setIndex(
            indices ? new three.BufferAttribute(packet.integers(indices), 1) : null,
          );
          return { geometry, texture };
        }),
      );
    }
  }

  /** One draw for each part of the mesh, however many matrices there are. */
  instances(id: string, matrices: Float32Array, material?: three.Material): three.InstancedMesh[] {
    return (this.parts.get(id) ?? []).map(({ geometry, texture }) => {
      const mesh = new three.InstancedMesh(geometry, material ?? this.materials.get(texture), 0);
      mesh.instanceMatrix = new three.InstancedBufferAttribute(matrices, 16);
      mesh.count = matrices.length / 16;
      mesh.castShadow = mesh.receiveShadow = !material?.transparent;
      return mesh;
    });
  }

  /** Frees the meshes that are not wanted, and the textures that no other needs. */
  keep(wanted: (id: string) => boolean): void {
    const textures = new Set([""]);
    for (const [id, parts] of this.parts) {
      if (wanted(id)) {
        parts.forEach((part) => textures.add(part.texture));
      } else {
        parts.forEach((part) => part.geometry.dispose());
        this.parts.delete(id);
      }
    }
    for (const [id, material] of this.materials) {
      if (!textures.has(id)) {
        material.map?.dispose();
        material.dispose();
        this.materials.delete(id);
      }
    }
  }

  vertices(): number {
    return [...this.parts.values()]
      .flat()
      .reduce((sum, part) => sum + part.geometry.attributes.position.count, 0);
  }
}

/** Replaces a group's instances, and frees the old ones. */
export function refill(group: three.Group, meshes: three.InstancedMesh[]): void {
  group.children.forEach((child) => (child as three.InstancedMesh).dispose());
  group.clear();
  meshes.forEach((mesh) => group.add(mesh));
}

export function joined(arrays: Float32Array[]): Float32Array {
  const all = new Float32Array(arrays.reduce((sum, array) => sum + array.length, 0));
  arrays.reduce((at, array) => (all.set(array, at), at + array.length), 0);
  return all;
}
