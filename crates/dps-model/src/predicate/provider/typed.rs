//! Decoding the providers of versions that tell integers from floats.

use dps_game::{Id, UPGRADE_HINT};

use super::{
    FloatOperation, FloatProvider, FloatSpecial, IntOperation, IntProvider, IntSpecial, Number, Provider,
};
use crate::decode::{Decode, Node, Result};
use crate::fields::{nbt_path, type_of, unmodelled_type};

pub(super) fn decode<N: Number>(node: Node<'_>) -> Result<Provider<N>> {
    if node.is_string() {
        return node.reference(N::KIND.registry()).map(Provider::Reference);
    }
    if !node.is_map() {
        return node.decode().map(Provider::Constant);
    }
    if !node.has("type") && node.has("min") {
        return Err(node.missing("type").with_hint(format!(
            r#"since 26.3 a random number in a range needs `"type": "uniform"`{UPGRADE_HINT}"#
        )));
    }
    let kind = type_of(node, "type", N::TYPES)?;
    Ok(match kind.path() {
        "constant" => Provider::Constant(node.required("value")?),
        "uniform" => Provider::Uniform { min: node.required("min")?, max: node.required("max")? },
        "weighted_list" => Provider::Weighted(node.required_with("distribution", distribution)?),
        "conditional" => Provider::Dispatch {
            cases: vec![(node.required("condition")?, node.required("on_true")?)],
            default: node.or_default("on_false")?,
        },
        "number_dispatcher" => Provider::Dispatch {
            cases: node.required_with("cases", |cases| {
                cases.list(|case| Ok((case.required("condition")?, case.required("value")?)))
            })?,
            default: node.or_default("default")?,
        },
        "storage" => Provider::Storage {
            storage: node.required("storage")?,
            path: Box::new(node.required_with("path", nbt_path)?),
            fallback: node.or_default("fallback")?,
        },
        "environment_attribute" => Provider::EnvironmentAttribute(node.required("attribute")?),
        _ => N::decode_own(node, &kind)?,
    })
}

pub(super) fn int(node: Node<'_>, kind: &Id) -> Result<IntProvider> {
    if let Some(operation) = IntOperation::from_name(kind.path()) {
        return Ok(Provider::Operation(operation, operands(node, kind)?));
    }
    Ok(Provider::special(match kind.path() {
        "binomial" => IntSpecial::Binomial { n: node.required("n")?, p: node.required("p")? },
        "score" => IntSpecial::Score { score: node.decode()?, fallback: node.or_default("fallback")? },
        "from_float" => IntSpecial::FromFloat(node.required("input")?),
        _ => return Err(unmodelled_type(node, kind)),
    }))
}

pub(super) fn float(node: Node<'_>, kind: &Id) -> Result<FloatProvider> {
    if let Some(operation) = FloatOperation::from_name(kind.path()) {
        return Ok(Provider::Operation(operation, operands(node, kind)?));
    }
    Ok(Provider::special(match kind.path() {
        "from_int" => FloatSpecial::FromInt(node.required("input")?),
        "enchantment_level" => FloatSpecial::EnchantmentLevel(node.required("amount")?),
        _ => return Err(unmodelled_type(node, kind)),
    }))
}

/// An operation has the same fields for both kinds of number.
fn operands<N: Number>(node: Node<'_>, operation: &Id) -> Result<Vec<Provider<N>>> {
    let fields: &[&str] = match operation.path() {
        "add" | "mul" | "min" | "max" | "avg" | "length" => return node.required_with("inputs", inputs),
        "sub" | "div" | "mod" | "floor_div" | "floor_mod" => &["left", "right"],
        "pow" => &["base", "exponent"],
        _ => &["input"],
    };
    fields.iter().map(|field| node.required(field)).collect()
}

fn inputs<N: Number>(node: Node<'_>) -> Result<Vec<Provider<N>>> {
    if node.tag().element_count() == Some(0) {
        return Err(node.error("the list must not be empty"));
    }
    node.holders(N::KIND.registry(), Provider::Reference, Provider::decode)
}

fn distribution<N: Number>(node: Node<'_>) -> Result<Vec<(Provider<N>, i32)>> {
    let choices = node.list(|choice| {
        Ok((choice.required("data")?, choice.required_with("weight", |weight| weight.int_in(0..=i32::MAX))?))
    })?;
    match choices.iter().try_fold(0, |total: i32, (_, weight)| total.checked_add(*weight)) {
        Some(1..) => Ok(choices),
        _ => Err(node.error(format!("the weights must add up to between 1 and {}", i32::MAX))),
    }
}
