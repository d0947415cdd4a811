// Where in the scene something is, at the time last sought.
import { Box3, Vector3 } from "three";
import type { Happening } from "../run/happenings";
import { anchorsOf } from "../run/loads";
import type { RunPicture } from "./run_picture";
import { diagonalOf } from "./shapes";

function pointBox(point: Vector3): Box3 {
  return new Box3(point, point.clone());
}

/** The table of contacts knows where two bodies touch. Without it, that is about where their boxes meet. */
function meetingOf({ motion, forms, playback }: RunPicture, a: number, b: number): Vector3 {
  const isOfPair = ({ bodies }: { bodies: number[] }) => bodies.includes(a) && bodies.includes(b);
  const contact = b < 0 ? undefined : playback.contacts.at(motion.sample + 1).find(isOfPair);
  if (contact) return contact.position;
  const own = forms.worldBox(a);
  const shared = own.clone().expandByScalar(diagonalOf(own) / 20);
  const meets = b >= 0 && forms.ofBodies[b].length > 0 && !shared.intersect(forms.worldBox(b)).isEmpty();
  return (meets ? shared : own).getCenter(new Vector3());
}

/** Null if the run has not recorded what it is about. */
export function placeOf(picture: RunPicture, { explosion, joint: name, bodies }: Happening): Box3 | null {
  if (explosion) return pointBox(new Vector3(...explosion.position));
  const joint = picture.motion.run.joints.find((each) => each.name === name);
  if (joint) return pointBox(anchorsOf(joint, picture.motion)[0]);
  const [a = -1, b = -1] = bodies.map((body) => picture.motion.find(body));
  return a < 0 ? null : pointBox(meetingOf(picture, a, b));
}

/** A view of a place, with room for a thing of that size and its neighbours. It is never wider than `widest`. */
function around(place: Box3, size: number, widest: Box3): Box3 {
  const span = Math.min(size > 0 ? 3.5 * size : Number.POSITIVE_INFINITY, 0.6 * diagonalOf(widest));
  return new Box3()
    .setFromCenterAndSize(place.getCenter(new Vector3()), new Vector3(span, span / 2, span))
    .union(place);
}

export function closeUpOfBody({ forms }: RunPicture, body: number, widest: Box3): Box3 {
  const box = forms.worldBox(body);
  return around(box, forms.sizeOf(body) || diagonalOf(box), widest);
}

/** It goes on with the joint or the first body that the event is about. */
export function closeUpOfEvent(picture: RunPicture, happening: Happening, widest: Box3): Box3 {
  const { explosion, bodies } = happening;
  const joint = picture.motion.run.joints.find(({ name }) => name === happening.joint);
  const [place, body] = [placeOf(picture, happening), picture.motion.find(bodies[0])];
  if (place && explosion) return around(place, explosion.radius + explosion.falloff, widest);
  if (place && joint) return around(place, picture.forms.sizeOf(joint.a < 0 ? joint.b : joint.a), widest);
  return body < 0 ? widest : closeUpOfBody(picture, body, widest);
}
