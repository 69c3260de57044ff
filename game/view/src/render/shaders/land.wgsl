// The far cliff, the sea stacks and the rocks at the tower's foot: flat facets in the haze.

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn vertex(in: SceneryVertex) -> Fragment {
    let facing = dot(in.normal, normalize(frame.to_light + frame.to_moon));
    let lit = ramp(-0.05, 0.15, facing) * 0.5 + saturate(facing) * 0.6;
    let colour = in.colour.rgb * frame.stone * 2.0 * mix(frame.shade * (0.85 + in.normal.x * 0.18), frame.moonlight, lit);
    let air = fog(in.position);
    let surf = ramp(frame.sea_level + 60.0, frame.sea_level, in.position.y) * ramp(150.0, 600.0, length(in.position.xz));
    let hazy = mix(colour, air.rgb, air.a * 0.9 + (1.0 - air.a * 0.9) * surf * 0.4);
    return Fragment(to_clip(in.position), mix(hazy, in.colour.rgb, in.colour.a));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return finish(in.colour, in.pixel);
}
