//! The crate azalea-inventory: the default item components, read from generated Rust.
//!
//! Each component has a function `match item { ItemKind::Apple => Food { nutrition: 4, .. }, .. }`. The arms
//! become JSON in the shape that the game writes.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprStruct, ImplItem, Item, ItemImpl, Lit, Member, Pat, Stmt, Token, Type};

use super::azalea::Registries;
use super::{cargo_crate, read, snake_case};

/// Fields that the game leaves out when they have this value.
const DEFAULT_FIELDS: [(&str, &str); 3] =
    [("display", r#""default""#), ("diameter", "16.0"), ("probability", "1.0")];

fn source(version: &str) -> Result<String> {
    read(&cargo_crate("azalea-inventory", version)?.join("src/default_components/generated.rs"))
}

/// For each item, how its translation key starts: `block` or `item`.
pub(crate) fn translation_kinds(version: &str) -> Result<BTreeMap<String, String>> {
    let source = source(version)?;
    let keys = source.split('"').filter_map(|key| key.split_once(".minecraft."));
    Ok(keys.map(|(kind, item)| (item.to_owned(), kind.to_owned())).collect())
}

/// For each item, its own values of the wanted components. A value that all other items share is left out.
pub(crate) fn load(
    version: &'static str,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<BTreeMap<String, Map<String, Value>>> {
    let registries = Registries::load(version)?;
    let mut items = BTreeMap::<String, Map<_, _>>::new();
    for item in syn::parse_file(&source(version)?)?.items {
        let Item::Impl(block) = &item else { continue };
        let Type::Path(component) = &*block.self_ty else { continue };
        let component = snake_case(&segments(&component.path).concat());
        for arm in match_arms(block).iter().filter(|_| is_wanted(&component)) {
            if let Pat::Path(pattern) = &arm.pat
                && let [name, variant] = &segments(&pattern.path)[..]
                && let Some(id) = registries.id_of(name, variant)
            {
                items
                    .entry(id.clone())
                    .or_default()
                    .insert(component.clone(), value(&arm.body, &registries)?);
            }
        }
    }
    Ok(items)
}

/// The arms of the `let value = match item { .. }` that the function starts with.
fn match_arms(block: &ItemImpl) -> &[syn::Arm] {
    if let Some(ImplItem::Fn(function)) = block.items.first()
        && let Some(Stmt::Local(local)) = function.block.stmts.first()
        && let Some(Expr::Match(choice)) = local.init.as_ref().map(|init| &*init.expr)
    {
        return &choice.arms;
    }
    &[]
}

fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn value(expression: &Expr, registries: &Registries) -> Result<Value> {
    Ok(match expression {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Bool(flag) => flag.value.into(),
            Lit::Int(number) => number.base10_parse::<i64>()?.into(),
            Lit::Float(number) => number.base10_parse::<f64>()?.into(),
            Lit::Str(text) => text.value().into(),
            _ => bail!("a default component has an unknown kind of literal"),
        },
        Expr::Unary(negated) => serde_json::from_str(&format!("-{}", value(&negated.expr, registries)?))?,
        Expr::Block(block) => match &block.block.stmts[..] {
            [Stmt::Expr(inner, None)] => value(inner, registries)?,
            _ => bail!("a default component is a block of several statements"),
        },
        // `Some(x)` and the like only wrap their argument; `X::new()` has every field at its default.
        Expr::Call(call) => call.args.first().map_or(Ok(json!({})), |inner| value(inner, registries))?,
        Expr::MethodCall(call) => value(&call.receiver, registries)?,
        Expr::Macro(list) => {
            let elements = list.mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
            elements.iter().map(|element| value(element, registries)).collect::<Result<_>>()?
        }
        Expr::Path(path) => name(&segments(&path.path), registries),
        Expr::Struct(fields) => object(fields, registries)?,
        _ => bail!("a default component has an unknown kind of expression"),
    })
}

/// What a path stands for: a tag, a registry entry or a word.
fn name(path: &[String], registries: &Registries) -> Value {
    match path {
        [_, tags, _, tag] if tags == "tags" => {
            format!("#minecraft:{}", tag.to_lowercase().replace("mineable_", "mineable/")).into()
        }
        [.., name, variant] => match registries.id_of(name, variant) {
            Some(id) => format!("minecraft:{id}").into(),
            None => snake_case(variant).into(),
        },
        _ => Value::Null,
    }
}

fn object(literal: &ExprStruct, registries: &Registries) -> Result<Value> {
    let mut object = Map::new();
    if let [name, variant] = &segments(&literal.path)[..]
        && name == "ConsumeEffect"
    {
        object.insert("type".to_owned(), format!("minecraft:{}", snake_case(variant)).into());
    }
    for field in &literal.fields {
        let Member::Named(key) = &field.member else { continue };
        match (key.to_string().as_str(), value(&field.expr, registries)?) {
            (_, Value::Null) => {}
            (key, value) if DEFAULT_FIELDS.contains(&(key, &value.to_string())) => {}
            ("contents", Value::Array(mut set)) if set.len() == 1 => return Ok(set.remove(0)),
            ("contents", set) => return Ok(set),
            ("details" | "modifier", Value::Object(inner)) => object.extend(inner),
            ("display", kind) => object.extend([("display".to_owned(), json!({ "type": kind }))]),
            ("kind", kind) => object.extend([("type".to_owned(), kind)]),
            (key, value) => object.extend([(key.to_owned(), value)]),
        }
    }
    Ok(object.into())
}
