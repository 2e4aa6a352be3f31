//! Bounds the work that a shader does for one pixel.
//!
//! Every turn of every loop pays for its body from one budget, and leaves the loop once that is
//! spent. What runs outside loops is counted beforehand, with each call as if it were written out.

use std::collections::HashMap;

use naga::{
    Arena, BinaryOperator, Block, Expression, Function, GlobalVariable, Handle, Literal, Module,
    Span, Statement,
};

use super::Fault;
use super::dialect::BUDGET;
use super::limits::too_large;
use crate::tr;

/// A driver writes out every call, so this also bounds its time to compile.
const MOST_OPERATIONS: u32 = 50_000;
/// Of all the variables of a shader together.
const MOST_VARIABLE_BYTES: u64 = 32 << 10;

/// Calls `visit` on each block within `block`, the innermost first, and then on itself.
fn each_block(block: &mut Block, visit: &mut impl FnMut(&mut Block)) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(inner) => each_block(inner, visit),
            Statement::If { accept, reject, .. } => {
                each_block(accept, visit);
                each_block(reject, visit);
            }
            Statement::Loop {
                body, continuing, ..
            } => {
                each_block(body, visit);
                each_block(continuing, visit);
            }
            Statement::Switch { cases, .. } => {
                for case in cases {
                    each_block(&mut case.body, visit);
                }
            }
            _ => {}
        }
    }
    visit(block);
}

fn each_statement(block: &mut Block, mut visit: impl FnMut(&mut Statement)) {
    each_block(block, &mut |block| block.iter_mut().for_each(&mut visit));
}

fn functions_mut(module: &mut Module) -> impl Iterator<Item = &mut Function> {
    let entry_points = module
        .entry_points
        .iter_mut()
        .map(|entry| &mut entry.function);
    module
        .functions
        .iter_mut()
        .map(|(_, function)| function)
        .chain(entry_points)
}

/// Mends two things that GLSL allows and naga's validator does not: a call of a function that is
/// defined further down, and a path that returns no value.
pub(super) fn tidy(module: &mut Module) -> Result<(), Fault> {
    let mut waiting: Vec<_> = module.functions.drain().collect();
    let mut moved = HashMap::new();
    while !waiting.is_empty() {
        let count = waiting.len();
        let is_ready = |function: &mut Function, moved: &HashMap<_, _>| {
            let mut is_ready = true;
            each_statement(&mut function.body, |statement| {
                if let Statement::Call { function, .. } = statement {
                    is_ready &= moved.contains_key(function);
                }
            });
            is_ready
        };
        for (old, mut function, span) in std::mem::take(&mut waiting) {
            if is_ready(&mut function, &moved) {
                moved.insert(old, module.functions.append(function, span));
            } else {
                waiting.push((old, function, span));
            }
        }
        if waiting.len() == count {
            return Err(Fault::mistake(0..0, tr!("chart-shader-recursion")));
        }
    }
    for function in functions_mut(module) {
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::CallResult(callee) = expression {
                *callee = moved[callee];
            }
        }
        let result = function
            .result
            .as_ref()
            .map(|result| Expression::ZeroValue(result.ty));
        let zero = result.map(|zero| function.expressions.append(zero, Span::UNDEFINED));
        each_statement(&mut function.body, |statement| match statement {
            Statement::Call { function, .. } => *function = moved[function],
            Statement::Return { value } => *value = value.or(zero),
            _ => {}
        });
    }
    Ok(())
}

/// The module must be [tidy](tidy) and valid. Returns whether it has any loop.
pub(super) fn bound(module: &mut Module) -> Result<bool, Fault> {
    let globals = module
        .global_variables
        .iter()
        .map(|(_, variable)| variable.ty);
    let locals = module
        .functions
        .iter()
        .flat_map(|(_, function)| function.local_variables.iter());
    let sizes = globals
        .chain(locals.map(|(_, variable)| variable.ty))
        .map(|ty| u64::from(module.types[ty].inner.size(module.to_ctx())));
    if sizes.sum::<u64>() > MOST_VARIABLE_BYTES {
        return Err(too_large());
    }
    let is_budget = |variable: &GlobalVariable| variable.name.as_deref() == Some(BUDGET);
    let budget = module
        .global_variables
        .fetch_if(is_budget)
        .ok_or_else(too_large)?;
    let (mut costs, mut has_loops) = (Vec::new(), false);
    for function in functions_mut(module) {
        let cost = cost_of(&mut function.body, &costs);
        if cost > MOST_OPERATIONS {
            return Err(too_large());
        }
        each_statement(&mut function.body, |statement| {
            if let Statement::Loop {
                body, continuing, ..
            } = statement
            {
                has_loops = true;
                let cost = 1 + cost_of(body, &costs) + cost_of(continuing, &costs);
                let mut paying = payment(&mut function.expressions, budget, cost);
                paying.append(body);
                *body = paying;
            }
        });
        costs.push(cost);
    }
    Ok(has_loops)
}

/// Of running each statement once. `costs` has those of the functions that it may call.
fn cost_of(block: &mut Block, costs: &[u32]) -> u32 {
    let mut cost = 0_u32;
    each_statement(block, |statement| {
        cost = cost.saturating_add(match statement {
            Statement::Emit(expressions) => expressions.clone().count() as u32,
            Statement::Call { function, .. } => 1 + costs[function.index()],
            _ => 1,
        });
    });
    cost
}

/// `budget -= cost; if (budget < 0) break;`
fn payment(
    expressions: &mut Arena<Expression>,
    budget: Handle<GlobalVariable>,
    cost: u32,
) -> Block {
    let mut add = |expression| expressions.append(expression, Span::UNDEFINED);
    let pointer = add(Expression::GlobalVariable(budget));
    let cost = add(Expression::Literal(Literal::I32(cost as i32)));
    let zero = add(Expression::Literal(Literal::I32(0)));
    let before = add(Expression::Load { pointer });
    let after = add(Expression::Binary {
        op: BinaryOperator::Subtract,
        left: before,
        right: cost,
    });
    let is_spent = add(Expression::Binary {
        op: BinaryOperator::Less,
        left: after,
        right: zero,
    });
    Block::from_vec(vec![
        Statement::Emit(naga::Range::new_from_bounds(before, is_spent)),
        Statement::Store {
            pointer,
            value: after,
        },
        Statement::If {
            condition: is_spent,
            accept: Block::from_vec(vec![Statement::Break]),
            reject: Block::new(),
        },
    ])
}
