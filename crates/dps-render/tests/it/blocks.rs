//! Blocks without assets: shapes, depth, transparency, light, and what is kept between frames.

use dps_game::Profile;
use dps_game::math::BlockPos;
use dps_render::{DiagnosticCode, Hud, Renderer};
use dps_world::DimensionId;

use crate::support::*;

fn alone(block: &str) -> dps_render::Frame {
    render(&world_of(&[([0, 0, 0], block)]), &from_south())
}

#[test]
fn slabs_stairs_and_fences_have_their_shapes() {
    assert_eq!(quarters(&alone("stone_slab[type=bottom]")), "..ww");
    assert_eq!(quarters(&alone("stone_slab[type=top]")), "ww..");
    assert_eq!(quarters(&alone("stone_stairs[facing=east]")), ".www");
    assert_eq!(quarters(&alone("stone_stairs[facing=west,half=top]")), "www.");
    let fence = alone("oak_fence[east=true]");
    // The post, the upper rail, the gap under that rail, and the side with no rails.
    assert_eq!(
        [(32, 32), (39, 24), (39, 28), (25, 24)].map(|(x, y)| hue(&fence, x, y)),
        ['r', 'r', '.', '.']
    );
    assert_eq!(extent(&alone("barrier")), None);
}

#[test]
fn the_nearer_block_hides_the_farther() {
    let world = world_of(&[([0, 0, 0], "red_wool"), ([0, 0, -2], "blue_wool")]);
    assert_eq!(hue(&render(&world, &from_south()), 32, 32), 'r');
    assert_eq!(hue(&render(&world, &looking([0.5, 0.5, -4.0], 0.0, 0.0)), 32, 32), 'b');
}

#[test]
fn glass_and_water_blend_from_far_to_near() {
    for block in ["glass", "water"] {
        assert!((1..255).contains(&alone(block).image.pixel(32, 32).unwrap()[3]), "{block}");
    }
    let centre = |near, far| {
        let world = world_of(&[([0, 0, 0], near), ([0, 0, -1], far)]);
        hue(&render(&world, &from_south()), 32, 32)
    };
    assert_eq!(centre("glass", "red_wool"), 'r');
    assert_eq!(centre("red_stained_glass", "blue_stained_glass"), 'r');
    assert_eq!(centre("blue_stained_glass", "red_stained_glass"), 'b');
}

#[test]
fn only_an_opaque_neighbour_or_the_same_glass_culls_a_face() {
    let triangles = |first, second| {
        let world = world_of(&[([-1, 0, 0], first), ([0, 0, 0], second)]);
        render(&world, &looking([0.0, 0.5, 4.0], 180.0, 0.0)).metadata.triangles
    };
    assert_eq!(triangles("stone", "dirt"), 20);
    assert_eq!(triangles("stone", "glass"), 22);
    assert_eq!(triangles("glass", "glass"), 20);
    assert_eq!(triangles("glass", "red_stained_glass"), 24);
}

#[test]
fn a_floor_darkens_towards_a_wall() {
    let world = world_of(&[([0, 0, 0], "white_concrete"), ([-1, 1, 0], "stone")]);
    let frame = render(&world, &from_above());
    let red = |x| frame.image.pixel(x, 32).unwrap()[0];
    assert!(red(18) + 25 < red(46), "{} {}", red(18), red(46));
}

#[test]
fn each_kind_of_block_gives_three_warnings() {
    use DiagnosticCode::*;
    let world = world_of(&[([0, 0, 0], "oak_log"), ([0, 0, -1], "oak_log[axis=x]")]);
    assert_eq!(codes(&render(&world, &from_south())), [MissingBlockstate, MissingModel, MissingTexture]);
    let error = try_render(&world, &changed!(from_south(), strict_assets = true)).unwrap_err();
    assert_eq!(error.code(), "RESOURCE_NOT_FOUND");
}

#[test]
fn every_block_but_the_invisible_ones_is_drawn() {
    let blocks = Profile::default_release().blocks();
    let (mut renderer, mut world) = (Renderer::new(), world_of(&[]));
    // The camera is inside the block and sees little of it, but its triangles still count.
    let options = changed!(looking([0.5, 0.99, 0.01], 180.0, -90.0), render_distance = Some(0.06));
    let mut blank = Vec::new();
    for (id, block) in blocks.iter().step_by(7) {
        world.set_block(DimensionId::OVERWORLD, BlockPos::ZERO, block.default_state);
        if renderer.render(&world, &options, &Hud::default()).unwrap().metadata.triangles == 0 {
            blank.push(blocks.id(id).path());
        }
    }
    let invisible = ["air", "cave_air", "void_air", "barrier", "light", "structure_void", "moving_piston"];
    assert!(blank.iter().all(|name| invisible.contains(name)), "{blank:?}");
}

#[test]
fn a_kept_renderer_draws_what_a_new_one_does() {
    let options = looking([2.5, 2.5, 3.5], 150.0, 35.0);
    let (mut kept, mut world) = (Renderer::new(), world_of(&[]));
    let empty = world.checkpoint();
    let mut random = 7_u32;
    for step in 0..30 {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        // The eight blocks around the origin are in eight sections.
        let at = [28, 29, 30].map(|bit| -((random >> bit & 1) as i32));
        set(&mut world, at, ["stone", "air", "glass", "water", "oak_slab"][(random >> 16) as usize % 5]);
        if step == 20 {
            world.restore(&empty);
        }
        let (again, fresh) =
            (kept.render(&world, &options, &Hud::default()).unwrap(), render(&world, &options));
        assert_eq!(again.image, fresh.image, "step {step}");
        assert_eq!(again.metadata.triangles, fresh.metadata.triangles, "step {step}");
        assert_eq!(again.metadata.diagnostics, fresh.metadata.diagnostics, "step {step}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let world = world_of(&[([0, 0, 0], "glass"), ([-1, 0, -1], "water"), ([0, -1, -1], "oak_leaves")]);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| render(&world, &looking([2.0, 2.0, 2.0], 135.0, 35.0)).png)
    });
    assert!(one == three);
}
