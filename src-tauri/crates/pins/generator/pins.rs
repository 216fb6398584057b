//! For each kind of item, the statements that stop compiling when it changes.

use std::collections::{BTreeMap, BTreeSet};

use rustdoc_types::{
    Attribute, Function, Generics, Id, Impl, Item, ItemEnum, StructKind, Trait, Type, VariantKind,
};

use crate::api::{Api, Export};
use crate::syntax::{PRIVATE, Printer, Scope, joined};

/// No statement means that it is enough to import the item.
pub fn of(api: &Api, export: &Export) -> Vec<String> {
    let Export { path, origin, item, is_in_alias } = export;
    let printer = Printer { api, origin, own_type: "Self", elided: "'_" };
    let first_path = api.path_of(origin, item.id).unwrap_or_default();
    let of_type = |generics: &Generics, impls: &[Id]| {
        let scope = printer.scope(&Scope::default(), generics);
        let own_type = &format!("{path}{}", scope.parameters());
        let printer = Printer { own_type, ..printer };
        let is_same_as = |other| format!("let _: fn({own_type}) -> {other} = |it| it;");
        let statements = match &item.inner {
            ItemEnum::TypeAlias(alias) => vec![is_same_as(printer.ty(&alias.type_))],
            _ if *path != first_path => vec![is_same_as(first_path.clone() + &scope.parameters())],
            _ => layout(printer, path, item),
        };
        let impls = if *path == first_path { impls } else { &[] };
        let statements = statements.into_iter().map(|statement| scope.around(statement));
        statements.chain(implementations(printer, impls)).collect()
    };
    match &item.inner {
        _ if *is_in_alias => Vec::new(),
        ItemEnum::Module(_) => Vec::new(),
        ItemEnum::Function(it) => vec![function(printer, &Scope::default(), path, it)],
        ItemEnum::Constant { type_, .. } => vec![constant(printer, path, type_)],
        ItemEnum::Static(it) => vec![format!("let _: &{} = &{path};", printer.ty(&it.type_))],
        ItemEnum::Struct(it) => of_type(&it.generics, &it.impls),
        ItemEnum::Enum(it) => of_type(&it.generics, &it.impls),
        ItemEnum::TypeAlias(it) => of_type(&it.generics, &[]),
        ItemEnum::Trait(it) => implemented_trait(printer, path, it),
        other => unimplemented!("{path}: {other:?}"),
    }
}

fn constant(printer: Printer, path: &str, ty: &Type) -> String {
    format!("const _: {} = {path};", printer.ty(ty))
}

/// A function becomes a pointer of its type. Where no pointer can say it all, another function calls it.
fn function(printer: Printer, outer: &Scope, path: &str, function: &Function) -> String {
    let (inputs, output) = (&function.sig.inputs, function.sig.output.as_ref());
    let mut scope = printer.scope(outer, &function.generics);
    let mut types = Vec::from_iter(inputs.iter().map(|(_, ty)| printer.ty(ty)));
    let mut returned = printer.output(output);
    // Outside a method, the answer no longer borrows from `self` unless it says so.
    if let [(name, receiver @ Type::BorrowedRef { lifetime, .. }), _, ..] = &inputs[..] {
        let named = Printer { elided: lifetime.as_deref().unwrap_or("'this"), ..printer };
        if name == "self" && named.output(output) != returned {
            (types[0], returned) = (named.ty(receiver), named.output(output));
            scope.lifetimes.extend(lifetime.is_none().then(|| "'this".to_owned()));
        }
    }
    let pointer = format!("fn({}){returned}", types.join(", "));
    if !function.header.is_const && !pointer.contains("impl ") {
        return scope.around(format!("let _: {pointer} = {path};"));
    }
    if pointer.contains(PRIVATE) {
        return format!("// {path} is not pinned, since its signature has a private type.");
    }
    let names = Vec::from_iter(('a'..).take(types.len()).map(String::from));
    let parameters =
        joined(names.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")), ", ");
    let keyword = if function.header.is_const { "const fn" } else { "fn" };
    let (generics, clause, names) = (scope.parameters(), scope.where_clause(), names.join(", "));
    format!("{{ {keyword} call{generics}({parameters}){returned}{clause} {{ {path}({names}) }} }}")
}

/// Builds a struct or each variant, and matches an enum without `_`, so that neither can grow.
fn layout(printer: Printer, path: &str, item: &Item) -> Vec<String> {
    let (index, own_type) = (&printer.origin.index, printer.own_type);
    let may_grow = item.attrs.contains(&Attribute::NonExhaustive);
    let numbered = |ids: &[Option<Id>]| Vec::from_iter(ids.iter().flatten().copied());
    let (ids, is_tuple, has_private) = match &item.inner {
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Unit => return vec![format!("let _: {own_type} = {path};")],
            StructKind::Tuple(ids) => (numbered(ids), true, ids.contains(&None)),
            StructKind::Plain { fields, has_stripped_fields } => {
                (fields.clone(), false, *has_stripped_fields)
            }
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Plain => return Vec::new(),
            VariantKind::Tuple(ids) => (numbered(ids), true, false),
            VariantKind::Struct { fields, .. } => (fields.clone(), false, false),
        },
        ItemEnum::Enum(it) => {
            let variants = Vec::from_iter(it.variants.iter().map(|id| &index[id]));
            let patterns = variants.iter().map(|variant| match &variant.inner {
                ItemEnum::Variant(it) if it.kind == VariantKind::Plain => {
                    format!("E::{}", name(variant))
                }
                _ => format!("E::{} {{ .. }}", name(variant)),
            });
            let arms = joined(patterns.chain(may_grow.then(|| "_".to_owned())), " | ");
            let matched =
                format!("let _ = |it: {own_type}| {{ use {path} as E; let ({arms}) = it; }};");
            let built = variants
                .iter()
                .filter(|variant| !variant.attrs.contains(&Attribute::NonExhaustive))
                .flat_map(|it| layout(printer, &format!("{path}::{}", name(it)), it));
            return [matched].into_iter().chain(built).collect();
        }
        _ => return Vec::new(),
    };
    let fields = ids.iter().map(|id| &index[id]).filter_map(|field| match &field.inner {
        ItemEnum::StructField(ty) => Some((name(field), printer.ty(ty))),
        _ => None,
    });
    if has_private || may_grow {
        let read =
            |(name, ty)| format!("let _ = |it: &{own_type}| {{ let _: &{ty} = &it.{name}; }};");
        return fields.map(read).collect();
    }
    let (names, types): (Vec<_>, Vec<_>) = fields.unzip();
    let (names, types) = (names.join(", "), types.join(", "));
    vec![match is_tuple {
        true => format!("let _: fn({types}) -> {own_type} = {path};"),
        false => format!("let _: fn({types}) -> {own_type} = |{names}| {path} {{ {names} }};"),
    }]
}

/// A type's methods and constants, and the traits that it implements.
fn implementations(printer: Printer, ids: &[Id]) -> Vec<String> {
    const UNSTABLE: [&str; 3] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin"];
    let index = &printer.origin.index;
    let mut statements = Vec::new();
    let mut traits = BTreeMap::<(String, Scope), BTreeSet<String>>::new();
    for id in ids {
        let ItemEnum::Impl(block @ Impl { blanket_impl: None, is_negative: false, .. }) =
            &index[id].inner
        else {
            continue;
        };
        let own_type = Printer { elided: "'own", ..printer }.ty(&block.for_);
        let printer = Printer { own_type: &own_type, ..printer };
        let mut scope = printer.scope(&Scope::default(), &block.generics);
        scope.lifetimes.extend(own_type.contains("'own").then(|| "'own".to_owned()));
        let members = block.items.iter().filter_map(|id| index.get(id));
        let Some(implemented) = &block.trait_ else {
            statements.extend(members.map(|member| {
                let path = format!("<{own_type}>::{}", name(member));
                match &member.inner {
                    ItemEnum::Function(it) => function(printer, &scope, &path, it),
                    ItemEnum::AssocConst { type_, .. } => constant(printer, &path, type_),
                    other => unimplemented!("{path}: {other:?}"),
                }
            }));
            continue;
        };
        let associated = members.filter_map(|member| match &member.inner {
            ItemEnum::AssocType { type_: Some(ty), .. } => {
                Some(format!("{} = {}", name(member), printer.ty(ty)))
            }
            _ => None,
        });
        let mut bound =
            Printer { elided: "'static", ..printer }.path(implemented, associated.collect());
        // Only so that it shares a line with the type's other traits.
        if scope.parameters() == "<'de>" {
            (bound, scope) = (format!("for<'de> {bound}"), Scope::default());
        }
        let is_unstable = UNSTABLE.iter().any(|name| bound.ends_with(name));
        if !is_unstable && !bound.contains(PRIVATE) && !own_type.contains(PRIVATE) {
            traits.entry((own_type.clone(), scope)).or_default().insert(bound);
        }
    }
    let traits = traits.into_iter();
    statements.extend(traits.map(|((ty, scope), bounds)| has(&ty, &scope, &joined(bounds, " + "))));
    statements
}

/// Implements the trait twice, with all its members and with only those that are required.
fn implemented_trait(printer: Printer, path: &str, definition: &Trait) -> Vec<String> {
    let members = definition.items.iter().map(|id| &printer.origin.index[id]);
    let members = Vec::from_iter(members.map(|member| match &member.inner {
        ItemEnum::Function(Function { sig, generics, has_body, .. }) => {
            let scope = printer.scope(&Scope::default(), generics);
            let inputs = sig.inputs.iter().map(|(name, ty)| format!("{name}: {}", printer.ty(ty)));
            let head =
                format!("fn {}{}({})", name(member), scope.parameters(), joined(inputs, ", "));
            let tail = printer.output(sig.output.as_ref()) + &scope.where_clause();
            (format!("{head}{tail} {{ loop {{}} }}"), *has_body)
        }
        ItemEnum::AssocConst { type_, value } => {
            let ty = printer.ty(type_);
            (format!("const {}: {ty} = unimplemented!();", name(member)), value.is_some())
        }
        other => unimplemented!("{path}: {other:?}"),
    }));
    let supertraits = printer.bounds(&definition.bounds);
    let derived = ["Clone", "Debug", "Serialize", "Deserialize"]
        .into_iter()
        .filter(|name| supertraits.contains(name))
        .map(|name| if name.ends_with("ize") { format!("serde::{name}") } else { name.to_owned() });
    let derived = joined(derived, ", ");
    let implementation = |with_provided: bool| {
        let chosen = members.iter().filter(|(_, is_provided)| with_provided || !is_provided);
        let body = joined(chosen.map(|(text, _)| text.clone()), " ");
        format!("{{ #[derive({derived})] struct Own; impl {path} for Own {{ {body} }} }}")
    };
    let any = Scope {
        lifetimes: Vec::new(),
        types: vec!["T".to_owned()],
        predicates: vec![format!("T: {path}")],
    };
    BTreeSet::from([implementation(true), implementation(false), has("T", &any, &supertraits)])
        .into_iter()
        .collect()
}

/// Compiles only while the type meets the bounds.
fn has(ty: &str, scope: &Scope, bounds: &str) -> String {
    let (generics, clause) = (scope.parameters(), scope.where_clause());
    let declared = format!("trait Has{generics}: {bounds}{clause} {{}}");
    format!("{{ {declared} impl{generics} Has{generics} for {ty}{clause} {{}} }}")
}

fn name(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}
