//! XML, in which GDAL keeps what an image's own format has no place for.

use roxmltree::Node;

/// The text of an element, without its padding.
pub(crate) fn text(element: Node<'_, '_>) -> String {
    let whole: String = element.children().filter(Node::is_text).filter_map(|piece| piece.text()).collect();
    whole.trim().to_owned()
}

/// The text of the first child with this name, unless it is blank.
pub(crate) fn child_text(parent: Node<'_, '_>, name: &str) -> Option<String> {
    let child = parent.children().find(|child| child.has_tag_name(name))?;
    Some(text(child)).filter(|text| !text.is_empty())
}

/// Why a text is no XML, in words that cannot steer a terminal.
pub(crate) fn damage(error: &roxmltree::Error) -> String {
    format!("it is not well-formed XML: {}", error.to_string().replace(char::is_control, "?"))
}
