//! Rules, and the groups that list them.

use enabl_program::{MemoryRef, Rule, RuleId, Span};
use enabl_syntax::ast;

use crate::{
    compiler::{Compiler, IndexMap},
    conditions::Role,
    declare::Members,
    report::listing,
};

const MAX_GROUP_DEPTH: usize = 100;
const MAX_GROUP_RULES: usize = 10_000;

/// The rules and groups of one entity.
#[derive(Default)]
pub(crate) struct RuleBook {
    rules: IndexMap<String, (RuleId, Span)>,
    groups: IndexMap<String, (Group, Span)>,
}

enum Group {
    Listed(Vec<Entry>),
    BeingFlattened,
    Flat(Vec<RuleId>),
}

enum Entry {
    Rule(RuleId),
    Reference { is_group: bool, name: String, span: Span },
}

impl Compiler<'_> {
    pub(crate) fn define_rules(&mut self, members: &Members) {
        let mut in_groups = Vec::new();
        for member in members {
            self.scope.file = member.file;
            match &member.node {
                ast::Member::Rule(node) => {
                    let Some((name, rule)) = self.rule(node) else { continue };
                    if let Some((_, first)) = self.repertoire.rules.rules.insert(name.clone(), rule)
                    {
                        self.duplicate(format!("the rule `{name}`"), rule.1, first);
                    }
                }
                ast::Member::RuleGroup(node) => self.rule_group(node, &mut in_groups),
                _ => {}
            }
        }
        // Groups may reuse a rule's name, as they need no name to run it.
        for (name, rule) in in_groups {
            self.repertoire.rules.rules.entry(name).or_insert(rule);
        }
        for group in 0..self.repertoire.rules.groups.len() {
            let span = self.repertoire.rules.groups[group].1;
            self.scope.file = span.file;
            self.flatten(group, span, 0);
        }
    }

    fn rule(&mut self, node: &ast::Rule) -> Option<(String, (RuleId, Span))> {
        let (name, span) = self.name(node.name())?;
        let name = self.own_name(&name);
        Some((name.clone(), (self.add_rule(name, node.test(), node.effects()), span)))
    }

    pub(crate) fn add_rule(
        &mut self,
        name: String,
        test: Option<ast::Test>,
        effects: ast::Children<ast::Effect>,
    ) -> RuleId {
        let rule = self.enter(self.scope.file, self.scope.runner, |this| {
            let condition = this.open_condition(test, Role::Rule);
            Rule { name, condition, effects: this.effects(effects, MemoryRef::Searched) }
        });
        self.out.rules.push(rule)
    }

    fn rule_group(&mut self, node: &ast::RuleGroup, named: &mut Vec<(String, (RuleId, Span))>) {
        let entry = |member| match member {
            ast::RuleGroupMember::Rule(it) => {
                Some(Entry::Rule(named.push_mut(self.rule(&it)?).1.0))
            }
            ast::RuleGroupMember::Ref(it) => {
                let (name, span) = self.name(it.name())?;
                Some(Entry::Reference { is_group: it.is_group(), name, span })
            }
        };
        let group = Group::Listed(node.members().filter_map(entry).collect());
        let Some((name, span)) = self.name(node.name()) else { return };
        let name = self.own_name(&name);
        if let Some((_, first)) = self.repertoire.rules.groups.insert(name.clone(), (group, span)) {
            self.duplicate(format!("the rule group `{name}`"), span, first);
        }
    }

    /// The rules of a group that is named at `span`.
    fn flatten(&mut self, group: usize, span: Span, depth: usize) -> Vec<RuleId> {
        if depth > MAX_GROUP_DEPTH {
            self.too_many("rule groups inside each other", MAX_GROUP_DEPTH, span);
            return Vec::new();
        }
        let state = &mut self.repertoire.rules.groups[group].0;
        let rules = match std::mem::replace(state, Group::BeingFlattened) {
            Group::Flat(rules) => rules,
            Group::Listed(entries) => self.flatten_entries(entries, span, depth),
            Group::BeingFlattened => {
                self.error("cycle", span, "this makes a rule group contain itself")
                    .help("to run a group again and again, make its step `persistent`");
                return Vec::new();
            }
        };
        self.repertoire.rules.groups[group].0 = Group::Flat(rules.clone());
        rules
    }

    fn flatten_entries(&mut self, entries: Vec<Entry>, span: Span, depth: usize) -> Vec<RuleId> {
        let mut rules = Vec::new();
        for entry in entries {
            match entry {
                Entry::Rule(rule) => rules.push(rule),
                Entry::Reference { is_group: false, name, span } => {
                    rules.extend(self.rule_named(&name, span))
                }
                Entry::Reference { name, span, .. } => {
                    rules.extend(self.group_at(&name, span, depth + 1))
                }
            }
            if rules.len() > MAX_GROUP_RULES {
                self.too_many("rules in one group", MAX_GROUP_RULES, span);
                return Vec::new();
            }
        }
        rules
    }

    pub(crate) fn rule_named(&mut self, name: &str, span: Span) -> Option<RuleId> {
        let (rules, name) = (&self.repertoire.rules.rules, &self.own_name(name));
        let rule = rules.get(name).map(|&(rule, _)| rule);
        if rule.is_none() {
            let (near, known) = (self.closest(name, rules.keys()), listing(rules.keys()));
            self.error("unknown-rule", span, format!("there is no rule `{name}`"))
                .suggest(near)
                .help(format!("this entity's rules are: {known}"));
        }
        rule
    }

    pub(crate) fn group_named(&mut self, name: &str, span: Span) -> Vec<RuleId> {
        self.group_at(name, span, 0)
    }

    fn group_at(&mut self, name: &str, span: Span, depth: usize) -> Vec<RuleId> {
        let (groups, name) = (&self.repertoire.rules.groups, &self.own_name(name));
        if let Some(group) = groups.get_index_of(name) {
            return self.flatten(group, span, depth);
        }
        let (near, known) = (self.closest(name, groups.keys()), listing(groups.keys()));
        self.error("unknown-rule", span, format!("there is no rule group `{name}`"))
            .suggest(near)
            .help(format!("this entity's groups are: {known}"));
        Vec::new()
    }

    /// A policy is a group, or else a single rule.
    pub(crate) fn policy_named(&mut self, name: &str, span: Span) -> Vec<RuleId> {
        let (book, own) = (&self.repertoire.rules, self.own_name(name));
        match book.rules.get(&own) {
            Some(&(rule, _)) if !book.groups.contains_key(&own) => vec![rule],
            _ => self.group_named(name, span),
        }
    }
}
