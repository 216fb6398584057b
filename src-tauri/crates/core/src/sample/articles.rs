//! The sample's 420 invented help articles, the same on every run.

const QUESTIONS: [&str; 10] = [
    "Where to find your #",
    "Changing your #",
    "Common questions about your #",
    "Your # in the mobile app",
    "If your # looks wrong",
    "Your # as a business customer",
    "Who can see your #",
    "Your # when you live abroad",
    "Emails about your #",
    "Asking us about your #",
];

const SECTIONS: [(&str, &str); 5] = [
    (
        "billing",
        "invoice,payment card,VAT number,gift balance,billing address,receipt,instalment plan,discount code,direct debit",
    ),
    (
        "account",
        "password,profile,email address,wish list,order history,sign-in code,newsletter,phone number,saved basket,loyalty points,data export",
    ),
    (
        "shipping",
        "parcel,tracking number,delivery slot,pick-up point,customs form,delivery address,courier,packing slip,split order,safe place",
    ),
    (
        "returns",
        "return label,refund,exchange,warranty,repair,store credit,return window,damage report",
    ),
    ("translated", "invoice (German),parcel (German),refund (French),password (French)"),
];

const REWRITE_REASONS: [&str; 4] = [
    "Shows the old checkout",
    "Quotes last year's prices",
    "Steps no longer match the app",
    "Answers two questions at once",
];

pub(super) struct Article {
    pub id: String,
    pub title: String,
    pub section: &'static str,
    pub visits: u32,
    pub verdict: &'static str,
    pub reason: &'static str,
}

pub(super) fn all() -> Vec<Article> {
    let mut random = fastrand::Rng::with_seed(420);
    let mut articles = Vec::new();
    for (section, topics) in SECTIONS {
        let mut titles: Vec<_> = topics
            .split(',')
            .flat_map(|topic| QUESTIONS.map(|question| question.replace('#', topic)))
            .collect();
        random.shuffle(&mut titles);
        for title in titles {
            let (verdict, visits, reason) = match random.u8(..100) {
                ..14 => ("retire", random.u32(..20), "Under 20 visits a year"),
                14..40 => (
                    "rewrite",
                    random.u32(60..4000),
                    REWRITE_REASONS[random.usize(..REWRITE_REASONS.len())],
                ),
                _ => ("keep", random.u32(40..9000), "Correct and in use"),
            };
            articles.push(Article {
                id: format!("H-{:03}", articles.len() + 1),
                title,
                section,
                visits,
                verdict,
                reason,
            });
        }
    }
    articles
}
