//! A summary as one page that loads nothing and runs nothing.
//!
//! Styles stand on the elements and layout is by tables, since mail programs drop the rest.

use baton_core::chart::{Chart, SIDE};
use baton_core::export::{Bar, Figure, Part, Summary};
use baton_core::formats::markdown::{Block, Content, Item, Link, Mark, Role, Run, Table};

use crate::colours;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const PAGE: &str = "body{margin:0;padding:32px 20px;background:#fff}main{max-width:720px;margin:auto}\
    h2,h3,h4{break-after:avoid}tr,li,figure{break-inside:avoid}li p{margin:0}\
    *{-webkit-print-color-adjust:exact;print-color-adjust:exact}@page{margin:18mm}\
    @media print{body{padding:0}main>div{font-size:10pt!important}.attachment{break-before:page}}";
const TEXT: &str = "font:15px/1.5 system-ui,'Segoe UI',Helvetica,Arial,sans-serif;color:#1c1b19;overflow-wrap:break-word";
const SOFT: &str = "color:#66635c";
const GRID: &str = "width:100%;border-collapse:collapse;margin:12px 0;font:inherit";
const CELL: &str =
    "padding:6px 12px 6px 0;border-bottom:1px solid #e3e1db;text-align:start;vertical-align:top";
const MONO: &str = "font-family:ui-monospace,Consolas,monospace;font-size:.88em";

pub fn page(summary: &Summary, logo: Option<&str>) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n\
         <title>{} · {}</title>\n<style>{PAGE}</style>\n</head>\n<body><main>\n{}</main></body>\n</html>\n",
        escape(&summary.title),
        escape(&summary.dateline),
        content(summary, logo, |_| true),
    )
}

/// For pasting into a mail or a document, which would keep a drawing's labels and lose its lines.
pub fn fragment(summary: &Summary, logo: Option<&str>) -> String {
    content(summary, logo, |part| !matches!(part, Part::Chart { .. }))
}

fn content(summary: &Summary, logo: Option<&str>, is_wanted: fn(&Part) -> bool) -> String {
    let logo = logo.map(|address| {
        let style = "float:right;max-width:160px;max-height:56px;margin-left:16px";
        format!("<img src=\"{}\" alt=\"Logo\" style=\"{style}\">", escape(address))
    });
    let mut html = format!(
        "<div style=\"{TEXT}\">\n{}<h1 dir=\"auto\" style=\"margin:0;font-size:1.8em;line-height:1.2\">{}</h1>\n\
         <p style=\"margin:4px 0 20px;{SOFT}\">{}</p>\n",
        logo.unwrap_or_default(),
        escape(&summary.title),
        escape(&summary.dateline),
    );
    if !summary.cover_note.is_empty() {
        html += &blocks(&summary.cover_note);
    }
    for section in &summary.sections {
        let class = if section.is_attachment { " class=\"attachment\"" } else { "" };
        let title = escape(&section.title);
        html += &format!(
            "<h2{class} dir=\"auto\" style=\"margin:26px 0 6px;font-size:1.2em\">{title}</h2>\n"
        );
        html.extend(section.parts.iter().filter(|one| is_wanted(one)).map(part));
    }
    let closing: Vec<_> =
        std::iter::once(&summary.provenance).chain(&summary.notices).cloned().collect();
    let style = format!(
        "margin-top:28px;padding-top:8px;border-top:1px solid #e3e1db;font-size:.85em;{SOFT}"
    );
    html + &format!("<p style=\"{style}\">{}</p>\n</div>\n", escape(&closing.join(" ")))
}

fn part(part: &Part) -> String {
    let figure = |drawing: String, caption: &str| {
        let caption = format!(
            "<figcaption style=\"font-size:.85em;{SOFT}\">{}</figcaption>",
            escape(caption)
        );
        format!("<figure style=\"margin:16px 0\">{drawing}{caption}</figure>\n")
    };
    let layout =
        |rows: String| format!("<table role=\"presentation\" style=\"{GRID}\">{rows}</table>\n");
    match part {
        Part::Text { blocks: text } => blocks(text),
        Part::Figures { figures } => {
            layout(format!("<tr>{}</tr>", figures.iter().map(number).collect::<String>()))
        }
        Part::Bars { bars } => layout(bars.iter().map(bar).collect()),
        Part::Chart { chart, from, to, caption } => figure(drawing(chart, from, to), caption),
        Part::Picture { name, address } => {
            let (address, alt) = (escape(address), escape(name));
            figure(format!("<img src=\"{address}\" alt=\"{alt}\" style=\"max-width:100%\">"), name)
        }
    }
}

fn number(Figure { value, label, is_bad }: &Figure) -> String {
    let colour = if *is_bad { "#b3261e" } else { "#1c1b19" };
    format!(
        "<td style=\"padding:10px 14px;background:#f2f1ed\"><b style=\"font-size:1.4em;color:{colour}\">{}</b><br>\
         <span style=\"{SOFT}\">{}</span></td>",
        escape(value),
        escape(label),
    )
}

fn bar(Bar { label, percent, detail }: &Bar) -> String {
    format!(
        "<tr><td style=\"padding:3px 12px 3px 0\">{}</td><td style=\"width:34%\">\
         <div style=\"background:#e3e1db\"><div style=\"width:{percent}%;height:8px;background:#3f4fd1\"></div></div></td>\
         <td style=\"padding-left:12px;white-space:nowrap;{SOFT}\">{}</td></tr>\n",
        escape(label),
        escape(detail),
    )
}

fn drawing(chart: &Chart, from: &str, to: &str) -> String {
    let (left, width, top, height) = (44, 670, 10, 130);
    let point =
        |&(x, y): &(u32, u32)| format!("{},{}", left + x * width / SIDE, top + y * height / SIDE);
    let line = |points: &[(u32, u32)], look: &str| {
        let points: Vec<_> = points.iter().map(point).collect();
        format!("<polyline points=\"{}\" fill=\"none\" {look}/>", points.join(" "))
    };
    let label = |x: u32, y: u32, anchor: &str, text: &str| {
        format!(
            "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"12\" fill=\"#66635c\">{text}</text>"
        )
    };
    let grid = [0, 1, 2].map(|step| {
        let (y, count) = (SIDE * step / 2, chart.top * (2 - step) / 2);
        line(&[(0, y), (SIDE, y)], "stroke=\"#e3e1db\"")
            + &label(left - 8, top + y * height / SIDE + 4, "end", &count.to_string())
    });
    let pace = chart
        .pace
        .map(|end| line(&[(0, SIDE), end], "stroke=\"#66635c\" stroke-dasharray=\"3 4\""));
    format!(
        "<svg viewBox=\"0 0 720 165\" width=\"100%\" role=\"img\" aria-label=\"Work finished over time\">{}{}{}{}{}</svg>",
        grid.concat(),
        pace.unwrap_or_default(),
        line(&chart.line, "stroke=\"#3f4fd1\" stroke-width=\"2\""),
        label(left, 158, "start", from),
        label(left + width, 158, "end", to),
    )
}

fn blocks(all: &[Block]) -> String {
    let one = |block: &Block| match &block.content {
        Content::Heading { level, text } => {
            format!(
                "<h{level} dir=\"auto\" style=\"margin:18px 0 4px;font-size:1em\">{}</h{level}>\n",
                runs(text)
            )
        }
        Content::Paragraph { text } => {
            format!("<p dir=\"auto\" style=\"margin:8px 0\">{}</p>\n", runs(text))
        }
        Content::List { start, items } => {
            let (tag, start) =
                start.map_or(("ul", String::new()), |first| ("ol", format!(" start=\"{first}\"")));
            let items: String = items.iter().map(item).collect();
            format!("<{tag}{start} style=\"margin:8px 0;padding-left:22px\">\n{items}</{tag}>\n")
        }
        Content::Quote { blocks: inner } => quote(block.role(), inner),
        Content::Code { text } => {
            let style = format!("padding:10px;background:#f2f1ed;white-space:pre-wrap;{MONO}");
            format!(
                "<pre style=\"{style}\">{}</pre>\n",
                coloured(block, text).unwrap_or_else(|| runs(text))
            )
        }
        Content::Table { table: own } => table(own),
        Content::Rule => "<hr>\n".to_owned(),
    };
    all.iter().map(one).collect()
}

fn quote(role: Option<Role>, inner: &[Block]) -> String {
    match (role, inner) {
        (Some(Role::Alert { alert }), [label, rest @ ..]) => {
            let (colour, tint) = colours::of_alert(alert);
            let style = format!(
                "margin:12px 0;padding:10px 14px 2px;border-left:3px solid {colour};background:{tint}"
            );
            let label = format!(
                "<p style=\"margin:0 0 8px;color:{colour}\"><strong>{}</strong></p>",
                escape(&label.text())
            );
            format!("<div role=\"note\" style=\"{style}\">{label}{}</div>\n", blocks(rest))
        }
        (Some(Role::Details { is_open }), [summary, rest @ ..]) => {
            let (open, summary) = (if is_open { " open" } else { "" }, escape(&summary.text()));
            format!(
                "<details{open} style=\"margin:8px 0\"><summary>{summary}</summary>{}</details>\n",
                blocks(rest)
            )
        }
        _ => {
            let style = "margin:8px 0;padding-left:12px;border-left:3px solid #e3e1db";
            format!("<blockquote style=\"{style}\">{}</blockquote>\n", blocks(inner))
        }
    }
}

/// Code in which a diff has marked words keeps those marks instead.
fn coloured(code: &Block, text: &[Run]) -> Option<String> {
    let Some(Role::Language { language }) = code.role() else { return None };
    let source = text.iter().all(|run| run.mark.is_none()).then(|| code.text())?;
    let pieces = colours::of_code(&language, &source)?.into_iter();
    Some(
        pieces
            .map(|(colour, piece)| {
                format!("<span style=\"color:{colour}\">{}</span>", escape(piece))
            })
            .collect(),
    )
}

fn item(item: &Item) -> String {
    let tick = item.checked.map_or("", |is_ticked| if is_ticked { "☑ " } else { "☐ " });
    let text = match &item.blocks[..] {
        [Block { content: Content::Paragraph { text }, .. }, rest @ ..] => {
            runs(text) + &blocks(rest)
        }
        all => blocks(all),
    };
    format!("<li dir=\"auto\" style=\"margin:3px 0\">{tick}{text}</li>\n")
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[Vec<Run>]| {
        let cell = |cell: &Vec<Run>| {
            format!("<{tag} dir=\"auto\" style=\"{CELL}\">{}</{tag}>", runs(cell))
        };
        format!("<tr>{}</tr>\n", cells.iter().map(cell).collect::<String>())
    };
    let rows: String = table.rows.iter().map(|own| row("td", &own.cells)).collect();
    let head = row("th", &table.head);
    format!(
        "<table style=\"{GRID};font-size:.93em\"><thead>{head}</thead><tbody>{rows}</tbody></table>\n"
    )
}

fn runs(all: &[Run]) -> String {
    let one = |run: &Run| {
        let wrappers = [
            (run.style.code, "code", MONO),
            (run.style.bold, "strong", ""),
            (run.style.italic, "em", ""),
            (run.style.struck, "s", ""),
            (run.mark == Some(Mark::Added), "ins", "background:#e3f4e9;color:#17703f"),
            (run.mark == Some(Mark::Removed), "del", "background:#fce9e7;color:#b3261e"),
        ];
        let set = wrappers.into_iter().filter(|(is_set, ..)| *is_set);
        let text =
            set.fold(
                escape(&run.text).replace('\n', "<br>"),
                |text, (_, tag, style)| match style {
                    "" => format!("<{tag}>{text}</{tag}>"),
                    _ => format!("<{tag} style=\"{style}\">{text}</{tag}>"),
                },
            );
        match &run.link {
            Some(Link::Web(address)) => {
                format!("<a href=\"{}\" rel=\"noreferrer\">{text}</a>", escape(address))
            }
            Some(Link::Image(address)) if address.starts_with("data:image/") => {
                format!(
                    "<img srcset=\"{} 2x\" alt=\"{text}\" style=\"max-width:100%\">",
                    escape(address)
                )
            }
            _ if matches!(run.role(), Some(Role::FootnoteMark { .. })) => {
                format!("<sup>{text}</sup>")
            }
            _ => text,
        }
    };
    all.iter().map(one).collect()
}

pub(crate) fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(text).into_owned()
}
