//! Declaring a part of a fixture once, as both a JSON shape and a builder.

/// Declares a struct that deserialises from camel-case JSON, and gives it a chainable method for each field.
///
/// `required` fields are the arguments of `new`. An `optional` field has a setter of the same name, and each of
/// `lists` and `maps` has a method that adds one element. `aliases` exist only in JSON: each is read where the
/// field that it stands for is absent. The schema names that field, so that giving both can be refused. What is
/// `unwritten` is not in JSON at all, and starts as its default.
#[doc(hidden)]
#[macro_export]
macro_rules! fixture_part {
    (
        $(#[$attribute:meta])*
        $name:ident {
            $(required { $($(#[doc = $required_doc:literal])+ $required:ident $(as $key:literal)?: $required_type:ty,)+ })?
            $(optional { $($(#[doc = $optional_doc:literal])+ $optional:ident $(as $optional_key:literal)?: $optional_type:ty,)+ })?
            $(lists { $($(#[doc = $list_doc:literal])+ $list:ident by $push:ident: $element:ty,)+ })?
            $(maps { $($(#[doc = $map_doc:literal])+ $map:ident by $insert:ident: $value:ty,)+ })?
            $(aliases { $($(#[doc = $alias_doc:literal])+ $alias:ident $(for $original:literal)?: $alias_type:ty,)+ })?
            $(unwritten { $($unwritten:ident: $unwritten_type:ty,)+ })?
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", expecting = "an object")]
        #[schemars(deny_unknown_fields)]
        $(#[$attribute])*
        #[must_use]
        #[non_exhaustive]
        pub struct $name {
            $($($(#[doc = $required_doc])+ $(#[serde(rename = $key)])? pub(crate) $required: $required_type,)+)?
            $($($(#[doc = $optional_doc])+ $(#[serde(rename = $optional_key)])? pub(crate) $optional: Option<$optional_type>,)+)?
            $($($(#[doc = $list_doc])+ #[serde(default)] pub(crate) $list: Vec<$element>,)+)?
            $($(
                $(#[doc = $map_doc])+
                #[serde(default)]
                pub(crate) $map: indexmap::IndexMap<String, $value>,
            )+)?
            $($(
                $(#[doc = $alias_doc])+
                $(#[schemars(extend("x-aliasOf" = $original))])?
                pub(crate) $alias: Option<$alias_type>,
            )+)?
            $($(#[serde(skip)] pub(crate) $unwritten: $unwritten_type,)+)?
        }

        impl $name {
            /// Starts one in which everything else has its default.
            $($(
                #[doc = concat!("\n`", stringify!($required), "`:")]
                $(#[doc = $required_doc])+
            )+)?
            pub fn new($($($required: impl Into<$required_type>),+)?) -> Self {
                Self {
                    $($($required: $required.into(),)+)?
                    $($($optional: None,)+)?
                    $($($list: Vec::new(),)+)?
                    $($($map: indexmap::IndexMap::new(),)+)?
                    $($($alias: None,)+)?
                    $($($unwritten: Default::default(),)+)?
                }
            }

            $($(
                $(#[doc = $optional_doc])+
                pub fn $optional(mut self, $optional: impl Into<$optional_type>) -> Self {
                    self.$optional = Some($optional.into());
                    self
                }
            )+)?

            $($(
                $(#[doc = $list_doc])+
                ///
                /// Each call adds one.
                pub fn $push(mut self, $push: impl Into<$element>) -> Self {
                    self.$list.push($push.into());
                    self
                }
            )+)?

            $($(
                $(#[doc = $map_doc])+
                ///
                /// Each call sets one.
                pub fn $insert(mut self, key: impl Into<String>, value: impl Into<$value>) -> Self {
                    self.$map.insert(key.into(), value.into());
                    self
                }
            )+)?
        }
    };
}

pub(crate) use fixture_part;
