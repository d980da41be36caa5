//! Carries a running game's memory over to a new version of its scripts, by name.
//!
//! Objects keep their handles and scripts their IDs, so references to them stay good everywhere.

use rustc_hash::FxHashMap;

use super::{Memory, Object, References, is_text};
use crate::registers::Bank;
use crate::script::bytecode::{FINISH, Op, Pc};
use crate::script::fault::Fault;
use crate::script::program::Program;
use crate::script::types::{ClassId, FunctionId, Member, Type, Types};
use crate::script::vm::{join_link, split_link};
use crate::script::word::Text;

impl Program {
    /// What a class of an older program is called in this one.
    pub fn same_class(&self, old: &Program, class: ClassId) -> Option<ClassId> {
        let old = &old.types.classes[class.index()];
        self.class_ids().find(|id| {
            (&self.types.classes[id.index()].name, self.types.classes[id.index()].built_in)
                == (&old.name, old.built_in)
        })
    }

    /// The same for a function. A file's handlers for one event go by their order.
    pub fn same_function(&self, old: &Program, function: FunctionId) -> Option<FunctionId> {
        let identity = |program: &Program, at: usize| {
            let function = &program.functions[at];
            let file = function
                .name
                .starts_with("on ")
                .then(|| program.sources[function.span.file as usize].path.clone());
            (function.origin, file)
        };
        let (name, wanted) = (&old.function(function).name, identity(old, function.index()));
        let namesakes = |program: &Program| -> Vec<usize> {
            (0..program.functions.len())
                .filter(|&at| {
                    program.functions[at].name == *name && identity(program, at) == wanted
                })
                .collect()
        };
        let rank = namesakes(old).iter().position(|&at| at == function.index())?;
        namesakes(self).get(rank).map(|&at| FunctionId(at as u32))
    }

    /// Text that is the same in two programs if a waiting frame of this function fits both.
    fn shape(&self, id: FunctionId) -> String {
        let function = self.function(id);
        let mut shape = self.sources[function.extent.file as usize].text[function.extent.range()]
            .split_whitespace()
            .collect::<String>();
        function.locals.iter().for_each(|ty| self.describe(ty, &mut shape));
        for op in &self.code[function.code.start as usize..function.code.end as usize] {
            shape += &match op {
                Op::Wait { size, .. } => format!("wait {size}"),
                Op::Call { frame, .. }
                | Op::CallMethod { frame, .. }
                | Op::CallValue { frame, .. } => format!("call {frame}"),
                _ => ".".into(),
            };
        }
        shape
    }

    fn parameters(&self, id: FunctionId) -> String {
        let mut text = String::new();
        self.function(id).signature.params.iter().for_each(|ty| self.describe(ty, &mut text));
        text
    }

    /// Adds all that decides what a type's words mean.
    fn describe(&self, ty: &Type, text: &mut String) {
        let Types { enums, structs, classes, assets } = &self.types;
        *text += &self.types.name(ty);
        match ty {
            Type::Enum(id) => text.extend(enums[id.index()].members.iter().map(String::as_str)),
            Type::Asset(kind) => text.extend(assets[*kind as usize].iter().map(String::as_str)),
            Type::Kind(_) => text.extend(classes.iter().map(|class| class.name.as_str())),
            Type::Function(_) => {
                text.extend(self.functions.iter().map(|function| function.name.as_str()))
            }
            Type::Array(item, _) | Type::Slice(item) => self.describe(item, text),
            Type::Struct(id) => structs[id.index()].fields.iter().for_each(|field| {
                *text += &field.name;
                self.describe(&field.ty, text);
            }),
            _ => {}
        }
    }
}

/// What has become of a function.
#[derive(Clone, Copy)]
struct Fate {
    function: FunctionId,
    is_unchanged: bool,
}

impl Memory {
    /// Gives a new memory the old one's registers, and a blank object for each whose kind is left.
    pub fn adopt_objects(&mut self, old: &Memory) -> Result<(), Fault> {
        let classes: Vec<_> = old
            .program
            .class_ids()
            .map(|class| self.program.same_class(&old.program, class))
            .collect();
        for bank in Bank::SAVED.into_iter().chain([Bank::Game]) {
            (0..old.program.banks.len(bank))
                .for_each(|number| self.set_reg(bank.at(number), old.reg(bank.at(number))));
        }
        self.set_reg(crate::registers::MAX_OBJECTS_USED, 0);
        for object in old.all(ClassId::ROOT) {
            if let Some(class) = classes[old.class_of(object).index()] {
                self.place(class, old.reference(object))?;
            }
        }
        self.finish_placing(old.objects.last_serial);
        (self.tasks.clock, self.tasks.last_id) = (old.tasks.clock, old.tasks.last_id);
        Ok(())
    }

    /// Copies the variables and fields that still have their names and still fit their types.
    pub fn adopt_values(&mut self, old: &Memory) {
        let program = self.program.clone();
        let old_globals: FxHashMap<_, _> = old
            .program
            .globals
            .iter()
            .map(|global| ((global.origin, &global.name), global))
            .collect();
        for global in &program.globals {
            if let Some(was) = old_globals.get(&(global.origin, &global.name)) {
                _ = self.write(
                    global.address,
                    &global.ty,
                    &old.read(was.address, &was.ty),
                    References::Replace,
                );
            }
        }
        let mut pairings = FxHashMap::default();
        for was in old.all(ClassId::ROOT) {
            let Some(object) = self.find(old.reference(was)) else { continue };
            let (class, old_class) = (self.class_of(object), old.class_of(was));
            let pairs = pairings.entry(class).or_insert_with(|| {
                let earlier = |new: &Member| {
                    old.program
                        .types
                        .fields(old_class)
                        .find(|old| (old.built_in, &old.name) == (new.built_in, &new.name))
                };
                program
                    .types
                    .fields(class)
                    .filter_map(|new| Some((new, earlier(new)?)))
                    .collect::<Vec<_>>()
            });
            for (new, earlier) in pairs {
                if !self.is_retuned(object, new, old, was, earlier) {
                    _ = self.write(
                        object.0 + new.offset,
                        &new.ty,
                        &old.read(was.0 + earlier.offset, &earlier.ty),
                        References::Replace,
                    );
                }
            }
        }
    }

    /// Whether a field still has the starting value that the author has just changed.
    fn is_retuned(
        &self,
        object: Object,
        new: &Member,
        old: &Memory,
        was: Object,
        earlier: &Member,
    ) -> bool {
        let starting = |memory: &Memory, object, field: &Member| {
            memory.program.class(memory.class_of(object)).template[field.offset as usize]
        };
        let first = starting(old, was, earlier);
        !new.ty.is_aggregate()
            && old.word(was.0 + earlier.offset) == first
            && self.value_of(starting(self, object, new), &new.ty)
                != old.value_of(first, &earlier.ty)
    }

    /// A script goes on if all its frames are unchanged. If not it starts again, with the arguments
    /// that it has now, unless its parameters have changed too. Any scripts of this memory's own end.
    pub fn adopt_tasks(&mut self, old: &Memory) -> Result<(), Fault> {
        self.tasks = Default::default();
        self.tasks.clock = old.tasks.clock;
        let (program, mut fates) = (self.program.clone(), FxHashMap::default());
        let mut fate = |was: FunctionId| {
            *fates.entry(was).or_insert_with(|| {
                let function = program.same_function(&old.program, was)?;
                Some(Fate {
                    function,
                    is_unchanged: program.shape(function) == old.program.shape(was),
                })
            })
        };
        for task in old.tasks.list.iter().filter(|task| old.is_live(&task.setup)) {
            let Some(Fate { function, .. }) = fate(task.function) else { continue };
            let mut stack = old.tasks.stack(task).to_vec();
            let mut moved = |pc: Pc| {
                let was = old.program.function_at(pc);
                let Fate { function, .. } = fate(was).filter(|fate| fate.is_unchanged)?;
                Some(
                    pc - old.program.function(was).code.start
                        + program.function(function).code.start,
                )
            };
            let (mut pc, mut first_frame) = (moved(task.pc), task.base);
            while let Some((back, caller)) = stack
                .get(first_frame as usize)
                .map(|&link| split_link(link))
                .filter(|&(back, _)| back != FINISH)
            {
                let back = moved(back);
                stack[first_frame as usize] = join_link(back.unwrap_or(FINISH), caller);
                (pc, first_frame) = (pc.filter(|_| back.is_some()), caller);
            }
            let params = &program.function(function).signature.params;
            if pc.is_none() {
                if !params.is_empty()
                    && program.parameters(function) != old.program.parameters(task.function)
                {
                    continue;
                }
                stack.truncate(
                    (first_frame + 1 + params.iter().map(|ty| program.types.size(ty)).sum::<u32>())
                        as usize,
                );
            }
            for word in stack.iter_mut().filter(|word| is_text(**word)) {
                *word = self.new_text(old.text(Text(*word)))?.0;
            }
            self.tasks.last_id = task.id().0 - 1;
            let at = self.add_task(function, task.setup, task.is_handler)?;
            self.set_stack(at, &stack)?;
            let adopted = &mut self.tasks.list[at];
            (adopted.pc, adopted.base, adopted.wake) = match pc {
                Some(pc) => (pc, task.base, task.wake),
                None => (adopted.pc, first_frame, adopted.wake),
            };
        }
        self.tasks.last_id = old.tasks.last_id;
        Ok(())
    }
}
