use baton_formats::data::{read_delimited, read_json_lines};
use baton_formats::markdown::{Run, Table, text_of};

fn rows(table: &Table) -> Vec<String> {
    let joined =
        |cells: &[Vec<Run>]| cells.iter().map(|cell| text_of(cell)).collect::<Vec<_>>().join("|");
    let body = table.rows.iter().map(|row| format!("{}: {}", row.line, joined(&row.cells)));
    [joined(&table.head)].into_iter().chain(body).collect()
}

#[test]
fn any_separator_gives_the_same_table() {
    for text in [
        "id,note\nK-1,\"a, b\"\n\nK-2,c",
        "id;note\r\nK-1;a, b\r\n;\r\nK-2;c\r\n",
        "id\tnote\rK-1\ta, b\r\rK-2\tc\r",
    ] {
        assert_eq!(rows(&read_delimited(text)), ["id|note", "2: K-1|a, b", "4: K-2|c"], "{text}");
    }
    assert_eq!(
        rows(&read_delimited("sep=;\nid;note\nK-1;a;extra")),
        ["id|note|", "3: K-1|a|extra"]
    );
}

#[test]
fn what_stands_around_a_table_is_no_part_of_it() {
    for text in [
        "Our list,,\n\nid,a,b\nK-1,1,2\nK-2,3,4",
        "# Source: x\n# By: y\nid,a,b,\nK-1,1,2,\nK-2,3,4,",
        "\n```csv\nid,a,b\nK-1,1,2\nK-2,3,4\n```",
    ] {
        assert_eq!(rows(&read_delimited(text)), ["id|a|b", "4: K-1|1|2", "5: K-2|3|4"], "{text}");
    }
    assert_eq!(rows(&read_delimited(",a\n0,x\n1,y")), ["|a", "2: 0|x", "3: 1|y"]);
}

#[test]
fn a_broken_json_line_is_shown_as_written() {
    let (table, fault) =
        read_json_lines("{\"id\": \"K-1\"}\n\n{\"id\": \n{\"n\": [2], \"id\": \"K-3\"}\n");
    assert_eq!(rows(&table), ["id|n", "1: K-1", "3: {\"id\": ", "4: K-3|[2]"]);
    assert_eq!(fault.map(|fault| fault.line), Some(3));
}
