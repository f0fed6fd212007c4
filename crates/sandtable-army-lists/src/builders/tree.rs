//! Reads a roster's XML into the tree that New Recruit writes as JSON.

use roxmltree::{Document, Node, ParsingOptions};
use sandtable_core::Problem;
use serde_json::{Map, Value};

const DEEPEST: usize = 64;
/// Both are many times what the largest army needs.
const MOST_NODES: u32 = 500_000;
const MOST_ATTRIBUTES: usize = 200;
/// The elements that only hold a list of others.
const LISTS: &[&str] =
    &["forces", "selections", "costs", "categories", "profiles", "characteristics", "rules"];

pub fn from_xml(text: &str) -> Result<Value, Problem> {
    check_shape(text)?;
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|why| Problem::new(format!("it is not valid XML: {why}")))?;
    match document.root_element().tag_name().name() {
        "roster" => Ok(tree(document.root_element())),
        other => Err(Problem::new(format!("this XML is a `{other}`, not a roster"))),
    }
}

/// Checked before parsing, since the parser recurses, and compares every two attributes of a tag.
fn check_shape(mut text: &str) -> Result<(), Problem> {
    let mut depth = 0usize;
    while let Some((_, tag)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")]
            .into_iter()
            .find(|(start, _)| tag.starts_with(start));
        if let Some((start, end)) = skipped {
            text = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = tag.find(|letter| {
            if quote.is_none_or(|open| open == letter) && ['"', '\''].contains(&letter) {
                quote = quote.xor(Some(letter));
            }
            attributes += usize::from(quote.is_none() && letter == '=');
            quote.is_none() && letter == '>'
        });
        let (inside, after) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if inside.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!inside.ends_with('/'))
        };
        if depth > DEEPEST {
            return Err(Problem::new(format!("its elements are nested more than {DEEPEST} deep")));
        }
        if attributes > MOST_ATTRIBUTES {
            return Err(Problem::new(format!("an element has over {MOST_ATTRIBUTES} attributes")));
        }
        text = after;
    }
    Ok(())
}

fn tree(node: Node) -> Value {
    let mut fields: Map<String, Value> =
        node.attributes().map(|one| (one.name().into(), one.value().into())).collect();
    fields.extend(node.text().map(|text| ("$text".into(), text.into())));
    for list in node.children().filter(|child| LISTS.contains(&child.tag_name().name())) {
        fields.insert(
            list.tag_name().name().into(),
            list.children().filter(Node::is_element).map(tree).collect(),
        );
    }
    fields.into()
}
