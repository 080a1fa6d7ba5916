# `prefect deploy --name repro --pool POOL` puts a flow on your work pool. See docs/operations.md.
name: ringkas

# A worker runs them in this folder, where the data, DVC's cache and the MLflow store are.
build:
  - prefect.deployments.steps.run_shell_script: {id: project, script: pwd, stream_output: false}
pull:
  - prefect.deployments.steps.set_working_directory: {directory: "{{ project.stdout }}"}

deployments:
  - name: repro
    entrypoint: flows/repro.py:repro
    parameters: {profile: demo}

  - name: retrain  # `make retrain` and `make schedule` read this too
    entrypoint: flows/retrain.py:retrain
    parameters: {profile: custom}
    schedules:
      - {cron: "0 3 * * 1", timezone: UTC}  # Mondays at 03:00
