.PHONY: survey
survey: stage
	@$(AM_TESTS_ENVIRONMENT) test -n '$(T)' || export SURVEY_MINIMUM=300; \
		$(srcdir)/tests/survey/run $(T)

CLEAN_FOLDERS += survey-work
