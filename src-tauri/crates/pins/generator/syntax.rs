//! Rustdoc's types, bounds and generics as Rust source.

use rustdoc_types::{
    AssocItemConstraintKind, Crate, FunctionSignature, GenericArg, GenericArgs, GenericBound,
    GenericParamDef, GenericParamDefKind, Generics, Path, PreciseCapturingArg, Term,
    TraitBoundModifier, Type, WherePredicate,
};

use crate::api::Api;

/// Stands for a type that has no public path. The compiler infers it.
pub const PRIVATE: &str = "_ /* private */";

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub api: &'a Api<'a>,
    pub origin: &'a Crate,
    /// What `Self` stands for.
    pub own_type: &'a str,
    /// What a lifetime that was left out stands for.
    pub elided: &'a str,
}

/// The generic parameters and `where` clauses under which a statement holds.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope {
    pub lifetimes: Vec<String>,
    pub types: Vec<String>,
    pub predicates: Vec<String>,
}

impl Printer<'_> {
    pub fn ty(self, ty: &Type) -> String {
        match ty {
            Type::ResolvedPath(path) => self.path(path, Vec::new()),
            Type::Generic(name) if name == "Self" => self.own_type.to_owned(),
            Type::Generic(name) | Type::Primitive(name) => name.clone(),
            Type::Tuple(parts) if parts.len() == 1 => format!("({},)", self.types(parts)),
            Type::Tuple(parts) => format!("({})", self.types(parts)),
            Type::Slice(element) => format!("[{}]", self.ty(element)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.ty(type_)),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds)),
            Type::DynTrait(object) => {
                let traits = object.traits.iter().map(|one| self.path(&one.trait_, Vec::new()));
                format!("dyn {}", joined(traits.chain(object.lifetime.clone()), " + "))
            }
            Type::FunctionPointer(pointer) => {
                let FunctionSignature { inputs, output, .. } = &pointer.sig;
                format!("fn{}", self.call(inputs.iter().map(|input| &input.1), output.as_ref()))
            }
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = self.lifetime(lifetime.as_deref().unwrap_or("'_"));
                let lifetime = if lifetime == "'_" { String::new() } else { lifetime + " " };
                let target = match self.ty(type_) {
                    sum if sum.contains(" + ") => format!("({sum})"),
                    plain => plain,
                };
                format!("&{lifetime}{}{target}", if *is_mutable { "mut " } else { "" })
            }
            other => unimplemented!("the type {other:?}"),
        }
    }

    /// `more` holds further arguments, such as `Item = u8`.
    pub fn path(self, path: &Path, more: Vec<String>) -> String {
        let Some(name) = self.api.path_of(self.origin, path.id) else { return PRIVATE.to_owned() };
        match path.args.as_deref() {
            None => name + &angled(more),
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                name + &self.call(inputs, output.as_ref())
            }
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let args = args.iter().map(|arg| match arg {
                    GenericArg::Lifetime(lifetime) => self.lifetime(lifetime),
                    GenericArg::Type(ty) => self.ty(ty),
                    other => unimplemented!("the argument {other:?}"),
                });
                let constraints = constraints.iter().map(|one| match &one.binding {
                    AssocItemConstraintKind::Equality(Term::Type(ty)) => {
                        format!("{} = {}", one.name, self.ty(ty))
                    }
                    other => unimplemented!("the constraint {other:?}"),
                });
                name + &angled(args.chain(constraints).chain(more))
            }
            Some(other) => unimplemented!("the arguments {other:?}"),
        }
    }

    pub fn bounds(self, bounds: &[GenericBound]) -> String {
        let bounds = bounds.iter().map(|bound| match bound {
            GenericBound::TraitBound { trait_, generic_params, modifier } => {
                let maybe = if *modifier == TraitBoundModifier::Maybe { "?" } else { "" };
                format!("{}{maybe}{}", binder(generic_params), self.path(trait_, Vec::new()))
            }
            GenericBound::Outlives(lifetime) => self.lifetime(lifetime),
            GenericBound::Use(captured) => {
                let names = captured.iter().map(|one| match one {
                    PreciseCapturingArg::Lifetime(lifetime) => self.lifetime(lifetime),
                    PreciseCapturingArg::Param(name) => name.clone(),
                });
                format!("use<{}>", joined(names, ", "))
            }
        });
        joined(bounds, " + ")
    }

    pub fn output(self, output: Option<&Type>) -> String {
        output.map(|ty| format!(" -> {}", self.ty(ty))).unwrap_or_default()
    }

    /// `outer`, with these generics added.
    pub fn scope(self, outer: &Scope, generics: &Generics) -> Scope {
        let mut scope = outer.clone();
        for GenericParamDef { name, kind } in &generics.params {
            let (names, bounds) = match kind {
                // The parameter's own `impl Trait` declares it.
                GenericParamDefKind::Type { is_synthetic: true, .. } => continue,
                GenericParamDefKind::Type { bounds, .. } => (&mut scope.types, self.bounds(bounds)),
                GenericParamDefKind::Lifetime { outlives } => {
                    (&mut scope.lifetimes, outlives.join(" + "))
                }
                other => unimplemented!("the parameter {other:?}"),
            };
            names.push(name.clone());
            scope.predicates.extend((!bounds.is_empty()).then(|| format!("{name}: {bounds}")));
        }
        scope.predicates.extend(generics.where_predicates.iter().map(|one| match one {
            WherePredicate::BoundPredicate { type_, bounds, generic_params } => {
                format!("{}{}: {}", binder(generic_params), self.ty(type_), self.bounds(bounds))
            }
            other => unimplemented!("the predicate {other:?}"),
        }));
        scope
    }

    /// `(A, B) -> C`, within which lifetimes are left out by its own rules.
    fn call<'t>(self, inputs: impl IntoIterator<Item = &'t Type>, output: Option<&Type>) -> String {
        let inner = Self { elided: "'_", ..self };
        format!("({}){}", inner.types(inputs), inner.output(output))
    }

    fn types<'t>(self, types: impl IntoIterator<Item = &'t Type>) -> String {
        joined(types.into_iter().map(|ty| self.ty(ty)), ", ")
    }

    fn lifetime(self, name: &str) -> String {
        (if name == "'_" { self.elided } else { name }).to_owned()
    }
}

impl Scope {
    /// `<'a, T>`, or nothing.
    pub fn parameters(&self) -> String {
        angled(self.lifetimes.iter().chain(&self.types).cloned())
    }

    pub fn where_clause(&self) -> String {
        match self.predicates.is_empty() {
            true => String::new(),
            false => format!(" where {}", self.predicates.join(", ")),
        }
    }

    /// The statement, in a generic function if it needs one.
    pub fn around(&self, statement: String) -> String {
        match self.parameters() {
            none if none.is_empty() => statement,
            some => format!("{{ fn generic{some}(){} {{ {statement} }} }}", self.where_clause()),
        }
    }
}

pub fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts).join(separator)
}

fn angled(parts: impl IntoIterator<Item = String>) -> String {
    let list = joined(parts, ", ");
    if list.is_empty() { list } else { format!("<{list}>") }
}

fn binder(lifetimes: &[GenericParamDef]) -> String {
    let list = angled(lifetimes.iter().map(|lifetime| lifetime.name.clone()));
    if list.is_empty() { list } else { format!("for{list} ") }
}
