//! The results as JUnit XML: a test case for each take.

use enabl::Project;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Verdict;
use crate::failure::{Done, Failure};

pub(super) fn report(project: &Project, verdicts: &[Verdict]) -> Done<String> {
    let name = project.manifest.name.as_deref().unwrap_or("takes");
    let mut suite = TestSuite::new(name);
    suite.add_test_cases(verdicts.iter().map(|verdict| case(name, verdict)));
    let mut report = Report::new("enabl");
    report.add_test_suite(suite);
    report.to_string().map_err(Failure::call)
}

fn case(suite: &str, verdict: &Verdict) -> TestCase {
    let status = verdict.fault.as_ref().map_or_else(TestCaseStatus::success, |fault| {
        let kind =
            if fault.seeds.is_some() { NonSuccessKind::Failure } else { NonSuccessKind::Error };
        let mut status = TestCaseStatus::non_success(kind);
        if let Some(first) = fault.diagnostics.first() {
            status.set_type(first.code).set_message(first.message.clone() + &verdict.remark());
        }
        status.set_description(fault.details(false));
        status
    });
    let mut case = TestCase::new(verdict.path.display().to_string(), status);
    case.set_classname(suite).set_time(verdict.time);
    case
}
