//! Whether something that names a person is for the one who is looking.

use baton_formats::words::fold;

/// Anybody may be these, so what is addressed to one of them is for everybody.
const ROLES: &str = "all any anybody anyone approver client everybody everyone expert human lead maintainer manager \
    operator owner people person reviewer somebody someone stakeholder team user";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whose {
    Mine,
    Anybodys,
    Anothers,
}

/// `addressee` may name several, and each by a part of their name: "Maya, Tomás Reyes".
pub(crate) fn whose(addressee: Option<&str>, me: &str) -> Whose {
    let words = |name: &str| -> Vec<String> {
        let name = fold(name.split(['<', '(']).next().unwrap_or(name));
        let name = name.trim().trim_start_matches('@').split('@').next().unwrap_or_default();
        name.split([' ', '.', '_']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let (own, listed) =
        (words(me), addressee.unwrap_or_default().replace(" and ", ",").replace(" or ", ","));
    let each =
        listed.split([',', ';', '&', '/']).map(words).filter(|name| !name.is_empty()).map(|name| {
            let is_within = |part: &[String], whole: &[String]| {
                !part.is_empty() && part.iter().all(|word| whole.contains(word))
            };
            let is_role = name.last().is_some_and(|word| {
                ROLES.split(' ').any(|role| role == word.trim_end_matches('s'))
            });
            match (is_within(&name, &own) || is_within(&own, &name), is_role) {
                (true, _) => Whose::Mine,
                (_, true) => Whose::Anybodys,
                _ => Whose::Anothers,
            }
        });
    each.min().unwrap_or(Whose::Anybodys)
}

#[cfg(test)]
mod tests {
    use super::Whose::*;

    #[test]
    fn a_person_is_known_by_any_part_of_their_name_and_a_role_is_anybodys() {
        for (addressee, whose) in [
            ("tomas", Mine),
            ("@Reyes", Mine),
            ("Maya and Tomás Reyes (legal)", Mine),
            ("tomas.reyes@example.org", Mine),
            ("Tomás Silva", Anothers),
            ("Tom", Anothers),
            ("Product owner", Anybodys),
            ("Maya, reviewers", Anybodys),
            ("", Anybodys),
        ] {
            assert_eq!(super::whose(Some(addressee), "Tomás Reyes"), whose, "{addressee}");
        }
    }
}
