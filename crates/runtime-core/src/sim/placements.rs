//! The objects that a map places: which kind each is, what its properties set, and the variable
//! that it may need in order to appear or to fire.

use crate::assets::{self, Layer, Map, MapObject, Properties, Property, Shape, Site};
use crate::diagnostic::{Diagnostic, nearest};
use crate::script::{ClassId, Event, Member, Memory, Origin, Program, Type, Value};

const NEEDS_VARIABLE: &str = "needs_variable";
const NEEDS_VALUE: &str = "needs_value";

pub struct Placement {
    pub id: u32,
    pub name: String,
    pub class: ClassId,
    pub position: [f64; 2],
    /// For a rectangle or an ellipse, whose top left corner is at `position`.
    pub size: Option<[f64; 2]>,
    pub settings: Vec<Setting>,
    /// What must hold as the level loads for it to appear.
    pub appears_if: Option<Condition>,
    /// For a boundary, what must hold for it to fire.
    pub fires_if: Option<Condition>,
    pub site: Site,
}

/// A property, and the field that it sets.
pub struct Setting {
    pub field: Member,
    value: assets::Value,
    pub site: Site,
}

/// A variable or register, and the value that it must have.
pub struct Condition {
    address: u32,
    ty: Type,
    value: Value,
}

#[derive(Default)]
pub struct Found {
    pub placements: Vec<Placement>,
    pub conditions: Vec<(u32, Condition)>,
    pub warnings: Vec<Diagnostic>,
}

pub fn find(map: &Map, program: &Program) -> Result<Found, Vec<Diagnostic>> {
    let (mut found, mut faults) = (Found::default(), map.warnings.clone());
    let mut classes = rustc_hash::FxHashMap::default();
    for (layer, object) in map.objects() {
        let class =
            classes.entry(&object.class).or_insert_with(|| program.find_class(&object.class));
        match class.filter(|&class| class != ClassId::ROOT) {
            Some(class) => {
                found.placements.push(Placement::new(layer, object, class, program, &mut faults));
            }
            None => match Condition::of(&object.properties, program) {
                Ok(condition) => found.conditions.extend(condition.map(|it| (object.id, it))),
                Err(error) => faults.push(error),
            },
        }
    }
    if faults.iter().any(Diagnostic::is_error) {
        Err(faults)
    } else {
        Ok(Found { warnings: faults, ..found })
    }
}

impl Placement {
    fn new(
        layer: &Layer,
        object: &MapObject,
        class: ClassId,
        program: &Program,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let properties = object.properties.iter();
        let properties =
            properties.filter(|p| ![NEEDS_VARIABLE, NEEDS_VALUE].contains(&p.name.as_str()));
        let settings = properties
            .filter_map(|p| Setting::new(p, class, program).map_err(|e| errors.push(e)).ok());
        let settings = settings.collect();
        let condition = Condition::of(&object.properties, program).unwrap_or_else(|error| {
            errors.push(error);
            None
        });
        let boundary_events = [Event::Enter, Event::Inside, Event::Leave];
        let is_boundary =
            boundary_events.into_iter().any(|event| program.handler(class, event).is_some());
        let (appears_if, fires_if) =
            if is_boundary { (None, condition) } else { (condition, None) };
        let has_area =
            matches!(object.shape, Shape::Rectangle | Shape::Ellipse) && object.width > 0.0;
        Self {
            id: object.id,
            name: object.name.clone(),
            class,
            position: [object.x + layer.offset[0], object.y + layer.offset[1]],
            size: has_area.then_some([object.width, object.height]),
            settings,
            appears_if,
            fires_if,
            site: object.site.clone(),
        }
    }
}

impl Placement {
    /// Text that differs between two versions of a map if this object does.
    pub fn fingerprint(&self, program: &Program) -> String {
        let settings: Vec<_> = self
            .settings
            .iter()
            .map(|s| (&s.field.name, s.value(&|id| Value::Int(id.into()))))
            .collect();
        format!(
            "{} {:?} {:?} {settings:?}",
            program.class_name(self.class),
            self.position,
            self.size
        )
    }
}

fn script_value(value: &assets::Value, object: &dyn Fn(u32) -> Value) -> Value {
    match value {
        assets::Value::Bool(bool) => Value::Bool(*bool),
        assets::Value::Int(int) => Value::Int(*int),
        assets::Value::Float(float) => Value::Float(*float),
        assets::Value::Text(text) => Value::Text(text.clone()),
        assets::Value::File(file) => Value::Text(file.name.clone()),
        assets::Value::Colour(colour) => {
            Value::Int(u32::from_be_bytes([0, colour.r, colour.g, colour.b]).into())
        }
        assets::Value::Object(id) => object(*id),
        assets::Value::List(items) => {
            Value::List(items.iter().map(|item| script_value(item, object)).collect())
        }
        assets::Value::Class(fields) => Value::Record(
            fields
                .iter()
                .map(|field| (field.name.clone(), script_value(&field.value, object)))
                .collect(),
        ),
    }
}

impl Setting {
    /// The property's value, with `object` giving the value for a map object's ID.
    pub fn value(&self, object: &dyn Fn(u32) -> Value) -> Value {
        script_value(&self.value, object)
    }

    fn new(property: &Property, class: ClassId, program: &Program) -> Result<Self, Diagnostic> {
        let Some(field) = program.find_field(class, &property.name) else {
            let (class_name, name) = (program.class_name(class), &property.name);
            let error = property
                .site
                .error(format!("`{class_name}` has no variable `{name}` for this property to set"));
            let names = program.types.fields(class).map(|field| field.name.as_str());
            // One that is like no variable's name is more likely the author's own note than a slip.
            return Err(match nearest(name, names.chain([NEEDS_VARIABLE, NEEDS_VALUE])) {
                Some(meant) => error.help(format!("did you mean `{meant}`?")),
                None => error
                    .help(format!("add `var {name}` to the object, or remove the property"))
                    .into_warning(),
            });
        };
        // Tiled makes a new property a string, so text that spells the right kind of value counts.
        let value = match (&field.ty, &property.value) {
            (Type::Int, assets::Value::Text(_)) => assets::Value::Int(property.int()?),
            (Type::Float, assets::Value::Text(_)) => assets::Value::Float(property.float()?),
            (Type::Bool, _) => assets::Value::Bool(property.bool()?),
            (_, value) => value.clone(),
        };
        Ok(Self { field: field.clone(), value, site: property.site.clone() })
    }
}

impl Condition {
    /// The condition that a map object's properties state, if any.
    pub fn of(properties: &Properties, program: &Program) -> Result<Option<Self>, Diagnostic> {
        let (variable, value) = match (properties.get(NEEDS_VARIABLE), properties.get(NEEDS_VALUE))
        {
            (None, None) => return Ok(None),
            (Some(variable), Some(value)) => (variable, value),
            (Some(lone), None) | (None, Some(lone)) => {
                return Err(lone
                    .site
                    .error(format!("`{NEEDS_VARIABLE}` and `{NEEDS_VALUE}` go together")));
            }
        };
        let (address, ty) = locate(variable, program)?;
        let value = match &ty {
            Type::Int => Value::Int(value.int()?),
            Type::Bool => Value::Bool(value.bool()?),
            Type::Text => Value::Text(value.text()?.to_owned()),
            Type::Enum(id) => {
                let (name, members) = (value.text()?, &program.types.enums[id.index()].members);
                if !members.iter().any(|member| member == name) {
                    let error = value
                        .site
                        .error(format!("`{}` has no member `{name}`", program.types.name(&ty)));
                    return Err(error.suggest(name, members));
                }
                Value::Name(name.to_owned())
            }
            _ => {
                return Err(variable
                    .site
                    .error("a condition's variable must be an int, a bool, a text or an enum"));
            }
        };
        Ok(Some(Self { address, ty, value }))
    }

    pub fn holds(&self, memory: &Memory) -> bool {
        memory.read(self.address, &self.ty) == self.value
    }
}

/// The address and type of the public variable or register that a property names.
fn locate(property: &Property, program: &Program) -> Result<(u32, Type), Diagnostic> {
    let globals = || program.globals.iter().filter(|global| global.origin == Origin::Game);
    let name = match &property.value {
        assets::Value::Int(id) => id.to_string(),
        _ => property.text()?.trim().to_owned(),
    };
    if let Some(global) = globals().find(|global| global.name == name) {
        return Ok((global.address, global.ty.clone()));
    }
    let Some(register) = program.banks.parse(&name) else {
        let error =
            property.site.error(format!("there is no public variable or register `{name}`"));
        return Err(error.suggest(&name, globals().map(|global| &global.name)));
    };
    let register = register.map_err(|message| property.site.error(message))?;
    let private = || property.site.error("a map cannot depend on a private variable");
    program.register(register).ok_or_else(private)
}
