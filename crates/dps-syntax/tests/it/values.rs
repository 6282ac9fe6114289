//! What arguments mean.

use dps_game::math::{Aabb, Rotation, SineTable, Vec3};
use dps_model::range::FloatRange;
use dps_model::score::{Holders, Operation};
use dps_model::selector::{Target, angle_matches};
use dps_syntax::Value;

use crate::Language;

/// The value of the last token of `$command`, which must be a `$variant`.
macro_rules! last {
    ($variant:ident, $command:expr) => {
        match Language::default_release()
            .parse($command)
            .expect($command)
            .tokens
            .pop()
            .map(|token| token.value)
        {
            Some(Value::$variant(value)) => value,
            other => panic!("{} ends in {other:?}", $command),
        }
    };
}

#[test]
fn whole_horizontal_coordinates_mean_the_middle_of_the_block() {
    assert_eq!(last!(Position, "tp -1 2 3.").constant(), Some(Vec3::new(-0.5, 2.0, 3.0)));
    assert_eq!(last!(Position, "execute if loaded -1 2 3").constant(), Some(Vec3::new(-1.0, 2.0, 3.0)));
    Language::default_release().rejects(&[
        ("execute if loaded «0.5» 0 0", "integer"),
        ("tp ^ ^ «~»", "mix"),
        ("tp ~ «^» ^", "mix"),
        ("forceload add «^» ^", "cannot mix"),
    ]);
}

#[test]
fn only_local_coordinates_start_from_the_anchor() {
    let (feet, eyes) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(1.0, 3.5, 3.0));
    let resolve = |command: &str| {
        last!(Position, command).resolve(feet, Rotation::ZERO, SineTable::DoubleIndex, || eyes)
    };
    assert_eq!(resolve("tp ~ ~ ~2"), Vec3::new(1.0, 2.0, 5.0));
    assert!(resolve("tp ^ ^ ^2").distance(Vec3::new(1.0, 3.5, 5.0)) < 1e-9);
}

#[test]
fn times_round_to_ticks() {
    assert_eq!(
        ["time add 1.5s", "time add 0.5", "time add .5d"].map(|command| last!(Time, command)),
        [30, 1, 12_000]
    );
}

#[test]
fn a_short_uuid_names_an_entity() {
    let Target::Uuid(uuid) = last!(Selector, "kill B5-0-0-0-1").target else { panic!("not a UUID") };
    assert_eq!(uuid.to_string(), "000000b5-0000-0000-0000-000000000001");
    assert_eq!(
        last!(Holders, "scoreboard players reset B5-0-0-0-1"),
        Holders::Uuid(uuid, "B5-0-0-0-1".into())
    );
}

#[test]
fn a_volume_reaches_one_block_past_its_far_corner() {
    let selector = last!(Selector, "kill @e[x=10,dx=-2]");
    let volume = selector.volume_at(selector.origin_from(Vec3::new(0.0, 5.0, 0.0)));
    assert_eq!(volume, Some(Aabb::new(Vec3::new(8.0, 5.0, 0.0), Vec3::new(11.0, 6.0, 1.0))));
}

#[test]
fn a_range_of_angles_can_pass_through_north() {
    let range = FloatRange { min: Some(170.0), max: Some(-170.0) };
    assert_eq!([175.0, -175.0, 540.0, 0.0].map(|yaw| angle_matches(range, yaw)), [true, true, true, false]);
}

#[test]
fn a_message_holds_its_selectors() {
    let message = last!(Message, "say é@x @a[tag=b] @someone @");
    let written: Vec<_> = message.selectors.iter().map(|(span, _)| &message.text[span.range()]).collect();
    assert_eq!(written, ["@a[tag=b]", "@s"]);
}

#[test]
fn statistics_print_in_full() {
    let criterion = last!(Criterion, "scoreboard objectives add a used:stick");
    assert_eq!(criterion.to_string(), "minecraft.used:minecraft.stick");
    Language::default_release().rejects(&[("scoreboard objectives add a «mined:stick»", "unknown block")]);
}

#[test]
fn division_rounds_down_and_wraps() {
    assert_eq!(Operation::Divide.apply(-7, 2), Some((-4, 2)));
    assert_eq!(Operation::Remainder.apply(7, -2), Some((-1, -2)));
    assert_eq!(Operation::Divide.apply(i32::MIN, -1), Some((i32::MIN, -1)));
    assert_eq!(Operation::Remainder.apply(1, 0), None);
}

#[test]
fn three_hexadecimal_digits_are_doubled() {
    assert_eq!(last!(Rgb, "waypoint modify @s color hex F80"), 0xFF8800);
}

#[test]
fn a_value_stays_small() {
    assert!(size_of::<Value>() <= 56, "{}", size_of::<Value>());
}
