FROM python:3.12-slim
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY core core
COPY loader loader
COPY analysis analysis
COPY cypher cypher
RUN pip install --no-cache-dir -c constraints.txt . && useradd --create-home raagbase
USER raagbase
WORKDIR /home/raagbase
ENTRYPOINT ["raagbase"]
